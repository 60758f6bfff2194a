from tests.daily.conftest import clock, sign_in

__all__ = ["clock", "sign_in"]
