import requests

TOKEN = "t" * 32


def test_a_form_is_read_as_utf_8_whatever_charset_it_names(site):
    # In UTF-7, +2AA- is half of a surrogate pair.
    fields = {"csrfmiddlewaretoken": TOKEN, "username": "+2AA-"}
    body = "".join(
        f'--b\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
        for name, value in fields.items()
    )
    response = requests.post(
        f"{site.url}/accounts/signup/",
        f"{body}--b--\r\n",
        headers={"Content-Type": "multipart/form-data; boundary=b; charset=utf-7"},
        cookies={"csrftoken": TOKEN},
        timeout=30,
    )
    assert response.status_code == 200
    assert 'value="+2AA-"' in response.text
