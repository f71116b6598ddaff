import pytest

from model import has_address


@pytest.mark.parametrize(
    "text",
    [
        "Anna @Best_Deals",
        "anna@mail.example",
        "T.ME/deals",
        "see:shop.example/a",
        "https://shop.example",
        "https://пример.рф",
        "tg://resolve?domain=deals",
        "加微信@deals",
        "＠𝐝𝐞𝐚𝐥𝐬",
    ],
)
def test_a_handle_or_a_link_with_a_scheme_or_a_path_is_an_address(text):
    assert has_address(text)


@pytest.mark.parametrize(
    "text", ["", "report.pdf", "J.Smith", "AC/DC", "J.Smith / Sales", "Anna @ home", "\ud800/"]
)
def test_a_name_is_not_an_address(text):
    assert not has_address(text)
