"""What may be chosen in the laboratory, and the code that each choice stands for."""

from typing import Any

type Settings = dict[str, Any]

DEFAULTS: Settings = {
    "reader": "hidden",
    "layers": 1,
    "units": 64,
    "filters": 16,
    "start": "random",
    "method": "Adam",
    "step": 0.01,
    "schedule": "shrinking",
    "batch": 64,
    "epochs": 20,
    "lam": 1,
    "images": 3058,
    "distortion": "off",
    "seed": 0,
    "mine": 0,
}
CHOICES = {
    "reader": ["linear", "hidden", "convolutional"],
    "start": ["random", "zero"],
    "method": ["SGD", "momentum", "Adam"],
    "schedule": ["steady", "shrinking"],
    "distortion": ["off", "on"],
}
# The least and the most. The page refuses anything else, before it loads Python.
LIMITS = {
    "layers": (1, 3),
    "units": (1, 256),
    "filters": (1, 32),
    "step": (1e-12, 1e12),
    "batch": (1, 3058),
    "epochs": (1, 1000),
    "lam": (0, 1e6),
    "images": (1, 3058),
    "seed": (0, 999_999_999),
    "mine": (0, 50),
}
USUAL_STEPS = {"SGD": 0.0001, "momentum": 0.00003, "Adam": 0.01}
PRESETS: list[dict[str, Any]] = [
    {
        "name": "Overfit",
        "question": "With 100 images and no penalty, which of the two counts can reach 0?",
        "changes": {"images": 100, "lam": 0, "epochs": 100, "schedule": "steady"},
    },
    {
        "name": "Diverge",
        "question": "How much shorter must this step be, for J to fall in every epoch?",
        "changes": {"method": "SGD", "step": 0.004, "batch": 3058, "schedule": "steady"},
    },
    {
        "name": "Start from zero",
        "question": "Why does this learn nothing, when a linear reader does well from zero?",
        "changes": {"start": "zero", "epochs": 8},
    },
    {
        "name": "Learn my hand",
        "question": "Keep a few digits that it misreads. How many copies does it need of each?",
        "changes": {"mine": 20, "distortion": "on"},
    },
]
OWN_DIGITS = "my-digits.csv"
METHODS = {"SGD": "nn.SGD()", "momentum": "nn.Momentum()", "Adam": "nn.Adam()"}


def layers_of(settings: Settings) -> list[str]:
    lines, inputs = [], 64
    if settings["reader"] == "hidden":
        for _ in range(settings["layers"]):
            lines.append(f"nn.Dense({inputs}, {settings['units']}), nn.ReLU()")
            inputs = settings["units"]
    if settings["reader"] == "convolutional":
        maps = 1
        for left in reversed(range(settings["layers"])):
            pool = "" if left else "nn.MaxPool(), "
            lines.append(f"nn.Convolution({maps}, {settings['filters']}), {pool}nn.ReLU()")
            maps = settings["filters"]
        inputs = 16 * maps
    return [*lines, f"nn.Dense({inputs}, 10)"]


def setup_code(settings: Settings, has_digits: bool) -> str:
    """The page runs these very lines, so that a notebook can repeat the run."""
    s = settings
    start = "np.zeros(model.size)" if s["start"] == "zero" else f"model.initial({s['seed']})"
    own = [
        f'mine = np.loadtxt("{OWN_DIGITS}", delimiter=",", ndmin=2)',
        f"mine = mine.repeat({s['mine']}, axis=0)",
        "taught = rc.Dataset(np.vstack([taught.images, mine[:, :64] / 16]),",
        "                    np.append(taught.labels, mine[:, 64]), 10)",
    ]
    lines = [
        "import numpy as np",
        "import reader_core as rc",
        "from reader_core import network as nn",
        "",
        "train, test = rc.load_optdigits()",
        "held = np.arange(len(train)) % 5 == 0",
        f"taught, validation = train[~held][:{s['images']}], train[held]",
        *(own if has_digits and s["mine"] else []),
        "model = nn.Network(",
        *(f"    {line}," for line in layers_of(s)),
        ")",
        f"start = {start}",
    ]
    return "\n".join(lines) + walk_code(s, "start")


def walk_code(settings: Settings, start: str) -> str:
    s = settings
    lines = [
        "\nwalk = nn.train(",
        f"    model, taught, epochs={s['epochs']}, batch_size={s['batch']},",
        f"    step_size={s['step']}, lam={s['lam']}, seed={s['seed']}, start={start},",
        f"    method={METHODS[s['method']]}, shrink={s['schedule'] == 'shrinking'},",
        *(["    augment=nn.distort,"] if s["distortion"] == "on" else []),
        ")",
    ]
    return "\n".join(lines)


def further_code(settings: Settings, epochs: int) -> str:
    """A step that has shrunk to 0 can go no further, so a second walk takes over."""
    s = settings
    last = s["step"] * min(1, 2 / s["epochs"])  # as the last epoch began
    changes = {"epochs": epochs, "step": f"{last:g}", "seed": s["seed"] + 1}
    return walk_code(s | changes | {"schedule": "steady"}, "epoch.theta")


def loop_code(epochs_before: int = 0) -> str:
    number = f"{epochs_before} + epoch.number" if epochs_before else "epoch.number"
    return f"\nfor epoch in walk:\n    print({number}, model.mistakes(epoch.theta, validation))"
