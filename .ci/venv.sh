# Sourced by the steps that need Python packages. They go into target/ci/venv, or the folder that PUZC_VENV names.
venv=${PUZC_VENV:-$PWD/target/ci/venv}
[[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check -r benches/requirements-dev.txt
