"""Signing a `Visitor` up, in and out through the site's own forms."""

PASSWORD = "four rows of thirteen"


def submit(visitor, path, **fields):
    token = visitor.http.cookies["csrftoken"]
    response = visitor.http.post(path, data={"csrfmiddlewaretoken": token, **fields})
    assert response.status_code == 302, response.text
    return visitor


def sign_up(visitor, name, password=PASSWORD):
    fields = {"username": name, "password1": password, "password2": password}
    return submit(visitor, "/accounts/signup/", **fields)


def sign_in(visitor, name, password=PASSWORD):
    return submit(visitor, "/accounts/login/", login=name, password=password)


def sign_out(visitor):
    return submit(visitor, "/accounts/logout/")
