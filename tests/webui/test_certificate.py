import sys
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509

from kismet_table.webui.certificate import LIFE, Certificate, NoCertificate

TODAY = datetime(2030, 1, 1, tzinfo=UTC)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "certificate.pem"


def served(file, address="192.168.1.5", today=TODAY):
    """The certificate that a newly started table shows at this address."""
    Certificate(file, lambda: ["10.0.0.7"], lambda: today).context_for(address)
    return x509.load_pem_x509_certificate(file.read_bytes())


def test_it_is_one_that_ios_takes(file):
    certificate = served(file)
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert {"192.168.1.5", "10.0.0.7", "127.0.0.1", "kismet-table.local"} <= {str(n.value) for n in names}
    usage = certificate.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(usage) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert certificate.signature_hash_algorithm.name == "sha256"
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)


@pytest.mark.skipif(sys.platform == "win32", reason="the user's folder is private there instead")
def test_only_its_owner_can_read_the_key(file):
    served(file)
    assert (list(file.parent.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)
    file.chmod(0o644)
    served(file)
    assert file.stat().st_mode & 0o777 == 0o600


def test_it_is_kept_until_the_address_or_the_date_demands(file):
    first = served(file)
    assert served(file, "::ffff:10.0.0.7", TODAY + timedelta(days=700)) == first
    second = served(file, "192.168.0.23")
    assert served(file) == second != first
    assert served(file, today=TODAY + LIFE - timedelta(days=5)) != second


def test_a_clock_that_starts_in_1970_costs_phones_no_new_warning(file):
    epoch = datetime.fromtimestamp(0, UTC)
    made_in_1970, made_today = served(file, today=epoch), served(file)
    assert made_in_1970 != made_today == served(file, today=epoch)


@pytest.mark.parametrize("kept", [0, 100, -100])
def test_a_damaged_one_is_replaced(file, kept):
    first = served(file)
    file.write_bytes(file.read_bytes()[:kept])
    assert served(file) != first


def test_one_that_cannot_be_saved_says_why(tmp_path):
    (tmp_path / "a file").touch()
    with pytest.raises(NoCertificate, match="cannot be saved"):
        served(tmp_path / "a file" / "certificate.pem")
