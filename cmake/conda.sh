# shellcheck shell=bash
# Sourced by the scripts that install from conda-forge, or use what was installed. Paths are relative to the checkout.

# Prints the program that can make an environment, if there is one.
conda_manager() {
  local name
  for name in "${MAMBA_EXE:-micromamba}" micromamba mamba "${CONDA_EXE:-conda}"; do
    if command -v "$name"; then return; fi
  done
  return 1
}

say_how_to_get_micromamba() {
  cat >&2 <<'TEXT'
error: installing from conda-forge needs micromamba, mamba or conda. This command installs micromamba, without root:
  "${SHELL}" <(curl -L micro.mamba.pm/install.sh)
Then open a new terminal, and try again.
TEXT
}

# is_current_environment FOLDER FILE
is_current_environment() { cmp -s "$2" "$1/environment.yml"; }

# create_environment FOLDER FILE does nothing if the folder was made from such a file.
create_environment() {
  local manager
  is_current_environment "$1" "$2" && return
  manager=$(conda_manager) || { say_how_to_get_micromamba && return 1; }
  echo "Installing from conda-forge into $PWD/$1" >&2
  rm -rf "$1"
  "$manager" env create --yes --prefix "$PWD/$1" --file "$2" >/dev/null
  cp "$2" "$1/environment.yml"
}

has_conda_environment() { [[ -f build/conda/environment.yml ]]; }

# Not `conda activate`: that adds compiler flags, and the solvers must be built as the judge builds them.
use_conda_environment() {
  has_conda_environment || return 0
  export PATH="$PWD/build/conda/bin:$PATH" CMAKE_PREFIX_PATH=$PWD/build/conda
}
