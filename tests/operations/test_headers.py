"""What every response tells the browser."""

import base64
import hashlib
import re

import pytest

STRICT = {
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}


@pytest.mark.parametrize(
    "path",
    ["/", "/admin/", "/admin/tables/table/add/", "/account/", "/nowhere/"],
)
def test_every_page_has_the_strict_content_security_policy(admin_client, path):
    [inline] = re.findall(r"<script>(.*?)</script>", admin_client.get("/").text, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()
    policy = admin_client.get(path)["Content-Security-Policy"]
    assert set(policy.split("; ")) == {*STRICT, f"script-src 'self' 'sha256-{digest}'"}


def test_there_are_no_metrics_without_a_token(db, client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
