import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = "src/guestlens", "deployments", "flows", "models", "tasks"


@pytest.mark.slow
def test_the_wheel_holds_every_tracked_source_file(tmp_path):
    listed = ["git", "ls-files", *FOLDERS, "pyproject.toml", "README.md", "LICENSE"]
    tracked = subprocess.check_output(listed, cwd=ROOT, text=True).splitlines()
    for name in tracked:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name, follow_symlinks=False)
    subprocess.run([sys.executable, "-m", "build", "--wheel"], cwd=tmp_path, check=True, capture_output=True)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    sources = (name for name in tracked if "/" in name and not (ROOT / name).is_symlink())
    assert packed == {f"guestlens/{name.removeprefix('src/guestlens/')}" for name in sources}


def test_help_loads_no_heavy_library():
    script = "import sys; from guestlens.cli import main; main(['--help']); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "analyze" in done.stdout
    assert not {"prefect", "torch", "spacy", "polars", "mlflow"} & set(done.stderr.split())
