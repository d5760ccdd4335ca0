class FakeTime:
    """Time that passes only when someone sleeps."""

    def __init__(self, start=1_798_200_000.25):
        self.start = self.seconds = start

    def now(self):
        return self.seconds

    async def sleep(self, seconds):
        self.seconds += seconds

    @property
    def elapsed(self):
        return self.seconds - self.start
