# shellcheck shell=bash
# What the scripts share: installing packages, and building. Sourcing this enters the top folder.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

say() {
  printf '\n== %s\n' "$*"
}

project_version() {
  sed -n "s/^  version: '\(.*\)',$/\1/p" meson.build | head -n 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "This needs root, and there is no sudo. Run it as root, then start again: $*" >&2
    return 1
  fi
}

find_package_manager() {
  local manager
  for manager in apt-get pacman dnf; do
    command -v "$manager" >/dev/null && echo "$manager" && return
  done
  return 1
}

# list_packages MANAGER PURPOSE...
list_packages() {
  awk -v manager="$1" -v purposes=" ${*:2} " '
    BEGIN { column = manager == "apt-get" ? 2 : manager == "pacman" ? 3 : 4 }
    !/^#/ && NF && index(purposes, " " $1 " ") && $column != "-" && !seen[$column]++ { print $column }
  ' scripts/packages.txt
}

# is_installed MANAGER PACKAGE
is_installed() {
  case $1 in
  apt-get) dpkg-query -W -f '${db:Status-Status}\n' "${2%%|*}" 2>/dev/null | grep -qx installed ;;
  pacman) pacman -T "$2" >/dev/null ;;
  dnf) rpm -q --whatprovides "$2" >/dev/null ;;
  esac
}

# offered_by_apt PACKAGE...: of each, the first alternative that this release has, if any.
offered_by_apt() {
  local package name
  for package; do
    for name in ${package//|/ }; do
      [ "$(apt-cache show "$name" 2>/dev/null)" ] && echo "$name" && continue 2
    done
    echo "This release has no $package. What needs it will be skipped, or will say so." >&2
  done
}

# install_packages PURPOSE...: installs what is lacking of those rows of packages.txt.
install_packages() {
  [ "${GPUCORE_INSTALL_PACKAGES:-1}" = 0 ] && return
  local manager package missing=()
  if ! manager=$(find_package_manager); then
    say "There is no apt, pacman or dnf here. If the build fails, see scripts/packages.txt."
    return
  fi
  for package in $(list_packages "$manager" "$@"); do
    is_installed "$manager" "$package" || missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] && return
  say "Installing with $manager (GPUCORE_INSTALL_PACKAGES=0 prevents this): ${missing[*]}"
  case $manager in
  apt-get)
    # One unreachable source fails the update, though the others may hold all that is needed.
    as_root apt-get update -qq || true
    mapfile -t missing < <(offered_by_apt "${missing[@]}")
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y -qq \
      --no-install-recommends "${missing[@]}"
    ;;
  pacman) as_root pacman -S --needed --noconfirm "${missing[@]}" ;;
  dnf) as_root dnf install -y "${missing[@]}" ;;
  esac
}

# install_python_tools NAME: installs scripts/NAME-requirements.txt, once, in a virtual environment
# of its own, and sets $python_tools to that.
install_python_tools() {
  local wanted=scripts/$1-requirements.txt
  python_tools=${XDG_CACHE_HOME:-$HOME/.cache}/gpucore-$1-tools
  cmp -s "$wanted" "$python_tools/requirements.txt" && return
  say "Installing $wanted from PyPI into $python_tools"
  python3 -m venv --clear "$python_tools"
  "$python_tools/bin/pip" install --quiet --disable-pip-version-check -r "$wanted"
  cp "$wanted" "$python_tools/requirements.txt"
}

# configure FOLDER MESON_OPTION...: also finds dependencies installed since the last time.
configure() {
  say "Configuring $1"
  if [ -f "$1/build.ninja" ]; then
    meson setup --reconfigure "$@"
  else
    meson setup "$@"
  fi
}

# count_tests PATTERN MESON_LOG...: how many had such a result.
count_tests() {
  cat "${@:2}" | grep -cE "\"result\": \"($1)\""
}

# The archive that this machine installs from.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands this.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1
}
