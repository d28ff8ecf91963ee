"""Which format a bank's file has."""

from pgm_blocks.banks import Bank
from pgm_ui.render.banks.moodle import moodle_xml
from pgm_ui.render.banks.qti import qti_zip


def bank_bytes(bank: Bank, file_name: str) -> bytes:
    """QTI for a .zip, and otherwise Moodle XML."""
    return qti_zip(bank) if file_name.lower().endswith(".zip") else moodle_xml(bank)
