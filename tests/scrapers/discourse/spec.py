"""Where the traffic departs from the maker's OpenAPI file, and what in their source allows it."""

from tests.scrapers.openapi import Spec

SPEC = Spec(
    "discourse",
    aliases={r"(/t/\d+)/last\.json": r"\1.json"},  # config/routes.rb: the same action
    exceptions={
        r"GET /session/current\.json: no such operation": "SessionController#current",
        r".*: status (403|404|422|429)": "the file has no errors; see ApplicationController",
        r".*: reply \S+ missing": "the fake leaves out most of the fields that the bot never reads",
        r".*: header Api-(Key|Username) missing": (
            "Auth::DefaultCurrentUserProvider: a user key has its own header, a key for one "
            "account needs no name, and a guest has neither"
        ),
        r"GET /t/\{id\}/posts\.json: query post_ids undeclared": (
            "the file has it in the body of a GET; TopicsController#posts takes it in the query"
        ),
        r"GET /topics/private-messages(-sent)?/\S+: query page undeclared": (
            "TopicQuery::PrivateMessageLists"
        ),
        r"GET /t/\{id\}\.json: reply details\.allowed_(users|groups) undeclared": (
            "TopicViewDetailsSerializer: the file shows no conversation"
        ),
        r"GET /t/\S+: reply post_stream\.posts\.reply_to_post_number type": (
            "the file has a string where the posts table has a number"
        ),
        r"GET /t/\{id\}\.json: reply post_stream\.posts\.action_code undeclared": "PostSerializer",
        r"GET /t/\S+: reply (details\.created_by|post_stream\.posts\.user(_id|name)) type": (
            "TopicViewDetailsSerializer and PostSerializer: null where there is no such account"
        ),
        r"POST /posts\.json: reply (action|success) undeclared": (
            "PostsController#backwards_compatible_json, for a post that waits for approval"
        ),
    },
)
