import pytest


@pytest.fixture
def deal(db, client):
    def post(by=client, **body):
        return by.post("/api/games", body, content_type="application/json")

    return post
