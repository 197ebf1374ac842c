import json
from pathlib import Path

import pytest

from converter.page.session import Session
from tests.browser import PAGE, build_if_stale, has_node
from tests.helpers import require


@pytest.fixture(scope="session")
def built_page():
    require(has_node(), "npm, with npm ci run in web/,")
    build_if_stale()
    return PAGE


@pytest.fixture
def ask(muster):
    """Asks a session about some files, as the page does. Gives the value, or the error's words."""
    paths = []
    session = Session(lambda *_: None)

    def asking(job, *given, state=(), **arguments):
        paths.extend(Path(each) for each in given if Path(each) not in paths)
        files = [
            {"id": paths.index(Path(each)), "path": each, "size": Path(each).stat().st_size}
            for each in given
        ]
        chosen = {
            "pastes": [],
            "side": None,
            "ledBy": None,
            "allRows": False,
            "hiddenRows": False,
            **dict(state),
        }
        request = {"job": job, "arguments": arguments, "state": {"files": files, **chosen}}
        job, content = session.answer(json.dumps(request)), None
        try:
            while True:
                content = memoryview(paths[job.send(content)].read_bytes())
        except StopIteration as end:
            answer = json.loads(end.value[0])
        return answer.get("error") or answer["value"]

    return asking
