import numpy as np
import pytest

from hardware.speakers.samples import RATE, UNITY, WIDTH, mix, pack, resample, unpack


def noise(seed, count):
    edges = [-32768, 32767, 0, -1]
    return np.array([*edges, *np.random.default_rng(seed).integers(-32768, 32768, count)], "<i2")


@pytest.mark.parametrize("gains", [(1, 0), (0.25, 0.5), (1, 1), (-1, 0), (0, 0)])
def test_a_mix_is_what_numpy_makes_of_it_and_clips_where_it_must(gains):
    long, short = noise(1, 5000), noise(2, 1500)
    exact = long * float(gains[0]) + np.pad(short, (0, 3500)) * float(gains[1])
    mixed = mix((long.tobytes(), gains[0]), (short.tobytes(), gains[1]))
    assert mixed == np.floor(exact).clip(-32768, 32767).astype("<i2").tobytes()


def test_a_shift_is_a_delay_and_what_overhangs_is_kept():
    samples = noise(3, 96).tobytes()
    first, rest = unpack(pack(samples) * UNITY << WIDTH * 30, 64)
    second, rest = unpack(rest, 66)
    assert (first + second, rest) == (bytes(60) + samples, 0)


def test_resampling_keeps_the_pitch_and_the_length():
    def tone(rate):
        return 10_000 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)

    resampled = np.frombuffer(resample(tone(16_000).astype("<i2").tobytes(), 16_000), "<i2")
    assert abs(resampled - tone(RATE))[:-2].max() < 50
