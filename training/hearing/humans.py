"""Human speech as scripts: lone words with their labels, and sentences as plain Whisper hears."""

import re
from pathlib import Path

import numpy as np
import soundfile
import torch
from scipy import signal
from tokenizers import Tokenizer

from companion.speech.whisper.prompt import END, PROMPT_END, PROMPT_START
from companion.speech.whisper.spectrogram import SILENCE, spectrogram
from training.hearing.held_out import is_held_out, rows
from training.hearing.model import Whisper

_NO_TIMESTAMPS = 50363


def scripts(folder: Path, model: Whisper, tokenizer: Tokenizer, most: int | None) -> list[dict]:
    labelled = rows(folder)
    labelled = labelled[:: max(1, len(labelled) // most)] if most else labelled
    sounds = [
        _trimmed(soundfile.read(folder / row["file"], dtype="float32")[0]) for row in labelled
    ]
    sentences = [number for number, row in enumerate(labelled) if "sentences" in row["file"]]
    hint = " " + ", ".join(sorted({k for n in sentences for k in labelled[n]["words"].split("; ")}))
    prompt = [PROMPT_START, *tokenizer.encode(hint + ".", add_special_tokens=False).ids[:150]]
    texts = {}
    for start in range(0, len(sentences), 128):
        batch = sentences[start : start + 128]
        written = _transcribe(model, [sounds[number] for number in batch], prompt)
        texts |= dict(zip(batch, tokenizer.decode_batch(written), strict=True))
    found = []
    for number, (row, audio) in enumerate(zip(labelled, sounds, strict=True)):
        text, keys = texts.get(number, f"{row['words']}.").strip(), row["words"].split("; ")
        spelt_out = re.sub(
            r"\W+", " ", text.lower().replace("12", "twelve").replace("16", "sixteen")
        )
        if len(text) > 160 or sum(key not in spelt_out for key in keys) > len(keys) // 3:
            continue
        audio = signal.resample_poly(audio, 3, 2).astype(np.float16)
        line = {"speaker": row["file"], "written": text, "audio": audio, "word_ends": []}
        kind = "human sentence" if number in texts else "human word"
        found.append({"kind": kind, "held_out": is_held_out(row), "keys": keys, "lines": [line]})
    return found


def _trimmed(audio: np.ndarray) -> np.ndarray:
    power = np.convolve(audio**2, np.ones(320), "same")
    loud = np.flatnonzero(power > 0.003 * power.max())
    return audio[max(0, loud[0] - 800) : loud[-1] + 800] / np.abs(audio).max()


@torch.no_grad()
def _transcribe(model: Whisper, sounds: list[np.ndarray], prompt: list[int]) -> list[list[int]]:
    embeddings = model.base["decoder.embed_tokens.weight"]
    levels = [spectrogram(audio) for audio in sounds]
    padded = [np.pad(x, ((0, 0), (0, 3000 - x.shape[1])), constant_values=SILENCE) for x in levels]
    start = [*prompt, *PROMPT_END, _NO_TIMESTAMPS]
    tokens = torch.tensor([start] * len(sounds), device=embeddings.device)
    with torch.autocast("cuda", torch.float16, enabled=embeddings.is_cuda):
        sound = model.encode(torch.tensor(np.array(padded), device=embeddings.device))
        while tokens.shape[1] < len(start) + 48 and not (tokens == END).any(1).all():
            state = model.decode(tokens, sound, None, tokens < 0)[:, -1]
            tokens = torch.cat(
                [tokens, (state @ embeddings[: END + 1].T).argmax(1, keepdim=True)], 1
            )
    written = [[*row, END] for row in tokens[:, len(start) :].tolist()]
    return [row[: row.index(END)] for row in written]
