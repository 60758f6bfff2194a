"""A check of our own, which Schemathesis loads as a hook."""

import schemathesis


@schemathesis.check
def reason_is_documented(context, response, case):
    responses = case.operation.definition.raw["responses"]
    documented = responses.get(str(response.status_code), {}).get("description", "")
    if "`reason`" in documented and "reason" in response.json():
        assert f"`{response.json()['reason']}`" in documented, "This reason is not documented."
