"""Running the example notebook in a kernel of its own."""

import os
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

from tests.models import ROOT

EXAMPLE = ROOT / "examples/your-own-message.ipynb"


def example():
    return nbformat.read(EXAMPLE, 4)


def executed(notebook):
    """The kernel is reached through files, and so opens no port."""
    with TemporaryDirectory() as folder:
        manager = AsyncKernelManager(transport="ipc", ip=f"{folder}/kernel")
        env = os.environ | {"PYTHONPATH": str(ROOT), "IPYTHONDIR": folder}
        client = NotebookClient(notebook, manager, timeout=300)
        return client.execute(env=env, cwd=folder, cleanup_kc=True)
