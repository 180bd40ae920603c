"""A file of nothing but brackets or numbers is refused before it can fill the memory."""

import tracemalloc

import pytest

from games.engine.records import BadRecord, parse_record
from games.maps import built_in_maps


@pytest.mark.parametrize("filler", [b"[],", b"{},", b"0,", b'"",'])
def test_ten_megabytes_of_filler_are_refused_unparsed(filler):
    raw = b'{"actions":[' + filler * (9_900_000 // len(filler)) + b"0]}"
    maps = built_in_maps()
    tracemalloc.start()
    try:
        with pytest.raises(BadRecord, match=r"far more than that"):
            parse_record(raw, maps)
        _, most_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most_bytes < 3 * len(raw)
