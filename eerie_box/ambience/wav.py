"""The one form that every clip takes: 16-bit mono WAV."""

import io
import wave


def encode(samples: bytes, rate: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(samples)
    return file.getvalue()


def decode(clip: bytes) -> tuple[bytes, int]:
    """The samples and their rate. The length in the header may be too great, as in a stream."""
    with wave.open(io.BytesIO(clip)) as sound:
        return sound.readframes(len(clip) // 2), sound.getframerate()
