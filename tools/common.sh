# Shared by the scripts beside it, which all work from the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export LC_ALL=C.UTF-8
cores=$(nproc)
export MAKEFLAGS=-j$cores

as_root() {
  if [ "$(id -u)" = 0 ]; then env "$@"; else sudo env "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need() {
  local package missing=()
  for package; do
    if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing+=("$package")
    fi
  done
  if [ ${#missing[@]} -gt 0 ]; then
    as_root apt-get update -qq
    as_root DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
}

# The R packages in the named fields of DESCRIPTION, but for those that are part of R, as Debian
# and conda-forge spell them: in lower case, after the prefix in the first argument.
r_packages() {
  Rscript -e 'args <- commandArgs(TRUE)' \
    -e 'listed <- tools::package_dependencies("yudo", read.dcf("DESCRIPTION"), args[-1])$yudo' \
    -e 'base <- rownames(installed.packages(priority = "base"))' \
    -e 'cat(paste0(args[1], tolower(setdiff(listed, base))))' "$@"
}

# Installs R, its compilers, and the R packages in the named fields of DESCRIPTION. Debian has all
# but marginaleffects.
need_r() {
  need r-base-dev
  local packages
  packages=$(r_packages r-cran- "$@")
  need ${packages/r-cran-marginaleffects/}
  if [[ $packages = *marginaleffects* ]]; then
    as_root MAKEFLAGS="$MAKEFLAGS" Rscript \
      -e 'if (!requireNamespace("marginaleffects")) install.packages("marginaleffects", quiet = TRUE)' \
      -e 'invisible(loadNamespace("marginaleffects"))'
  fi
}

# Installs what building and checking the package needs. The package is compiled for its vignettes
# and again for its check, in different folders: ccache makes the second time free.
need_r_check() {
  need_r Imports LinkingTo Suggests
  need ccache fonts-noto-cjk pandoc pngquant qpdf
  export PATH=/usr/lib/ccache:$PATH CCACHE_NOHASHDIR=true
}

# Builds the tarball in the given folder and checks it there. The parts that need LaTeX or the
# internet are left out. The library loses its debug information, so that the size that is judged is
# that of the code, but keeps the symbols that the check reads.
build_and_check() (
  local top=$PWD
  mkdir "$1"
  cd "$1"
  R CMD build "$top"
  export _R_SHLIB_STRIP_=true R_STRIP_SHARED_LIB='strip --strip-debug'
  NOT_CRAN=${NOT_CRAN:-true} _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false \
    _R_CHECK_TESTS_NLINES_=0 R CMD check --as-cran --no-manual yudo_*.tar.gz
  sed -nE 's/^\[ FAIL ([0-9]+).* SKIP ([0-9]+) . PASS ([0-9]+) \]$/\3 passed, \1 failed, \2 skipped/p' \
    yudo.Rcheck/tests/testthat.Rout | tail -n 1
  Rscript "$top/tools/verdict.R" yudo.Rcheck/00check.log
)

need_catch2() {
  need catch2 cmake libboost-dev libeigen3-dev make
}

# Builds the Catch2 tests in the named folder of $out, and passes the other arguments to CMake.
build_catch2() {
  cmake -S tests/cpp -B "$out/$1" -DCMAKE_RULE_MESSAGES=OFF --log-level=WARNING "${@:2}"
  cmake --build "$out/$1"
}

# Runs the tests in that folder, and passes the other arguments to ctest.
run_catch2() {
  ctest --test-dir "$out/$1" --parallel "$cores" --output-on-failure --no-tests=error "${@:2}"
}

# Runs the R script in the first argument under the command in the others.
run_r_under() {
  R CMD "${@:2}" "$(R RHOME)/bin/exec/R" --no-echo --no-restore -f "$1"
}

# Runs step_<name> for each argument, or for each of $steps if there is none. Steps write to the
# folder $out, which stays if one of them fails.
run_steps() {
  local step start chosen=("${@:-${steps[@]}}")
  for step in "${chosen[@]}"; do
    if ! declare -F "step_$step" >/dev/null; then
      echo "There is no step '$step'. The steps are: ${steps[*]}." >&2
      exit 2
    fi
  done
  out=$(mktemp -d -t yudo.XXXXXX)
  for step in "${chosen[@]}"; do
    echo "==== $step, in $out"
    start=$SECONDS
    "step_$step"
    echo "==== $step passed in $((SECONDS - start)) s"
  done
  rm -rf "$out"
}
