"""The names under which pupils play. They are drawn at random, so they say nothing of the real ones."""

from random import Random

QUALITIES = (
    "Amber Bold Brave Bright Calm Clever Cosmic Daring Eager Fair Gentle Golden Happy Jolly Keen Kind "
    "Lively Lucky Merry Mighty Nimble Noble Plucky Polar Quick Royal Silver Snowy Steady Sunny Swift Wise"
)
ANIMALS = (
    "Badger Bison Cheetah Condor Dolphin Dragon Eagle Falcon Finch Gazelle Gecko Hedgehog Heron Ibex Jaguar Kestrel "
    "Koala Lemur Leopard Lion Llama Lynx Meerkat Narwhal Orca Otter Panda Panther Penguin Puffin Tiger Toucan"
)
# Without those that make a class giggle, or that hate groups use.
NUMBERS = [number for number in range(10, 100) if number not in (14, 18, 28, 67, 69, 88)]


def pupil_name(rng: Random) -> str:
    return f"{rng.choice(QUALITIES.split())} {rng.choice(ANIMALS.split())} {rng.choice(NUMBERS)}"
