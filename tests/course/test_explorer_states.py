"""Every exported explorer, in every state. Choose one with ``-k NAME``."""

import numpy as np
import pytest

import lecturekit as lk

pytestmark = pytest.mark.filterwarnings("error")  # a missing glyph, a collapsed layout


@pytest.mark.parametrize("name", lk.explorers.__all__)
def test_every_state_draws(name):
    explorer = getattr(lk.explorers, name)()
    assert explorer.question.endswith("?")
    first = explorer.frame(explorer.start)
    pictures = {}
    for state in explorer.states:
        image, caption = explorer.frame(state)
        where = f"at {explorer.values(state)}"
        pixels = np.asarray(image)
        assert pixels.min() < 128, f"the picture is blank {where}"
        edges = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        assert edges.min() > 200, f"something runs off the edge of the picture {where}"
        assert "nan" not in caption.lower().replace(".", " ").split(), f"{caption!r} {where}"
        pictures[state] = hash(pixels.tobytes())

    assert explorer.frame(explorer.start) == first, "a state depends on the ones drawn before it"
    for i, control in enumerate(explorer.controls):
        others_fixed = {(state[:i], state[i + 1 :], picture) for state, picture in pictures.items()}
        settings = {(before, after) for before, after, _ in others_fixed}
        assert len(others_fixed) > len(settings), f"{control} never changes the picture"
