# The steps of check-portability that stand in for Windows and for an Arm Mac.

# Catch2 leaves out the bindings, where the macros of R's headers meet those of the system. This reads
# them with the compiler in the arguments.
parse_bindings() {
  local folders
  folders=$(Rscript -e 'linked <- find.package(c("Rcpp", "RcppEigen"))' \
    -e 'cat(paste0("-isystem", c(R.home("include"), file.path(linked, "include"))))')
  "$@" -fsyntax-only -std=gnu++17 -Wall -Wpedantic -Werror -Isrc $folders src/units/bindings.cc
}

# Catch2 with the compiler and the library of macOS. As on Arm, a b + c is rounded once.
step_libcxx() (
  need_catch2
  need clang libc++-dev libc++abi-dev
  build_catch2 libcxx -DLEVEL=2 -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_CXX_FLAGS='-stdlib=libc++ -mfma'
  parse_bindings clang++ -stdlib=libc++
  # The stack that macOS gives to each thread but the first, in kB.
  ulimit -s 512
  run_catch2 libcxx
)

# Catch2 with the compiler of Rtools, linked statically as R links a package there.
step_windows() (
  need_catch2
  need g++-mingw-w64-x86-64-posix wine wine64
  # MinGW must find these headers, but not those of Linux beside them.
  mkdir -p "$out/headers"
  ln -sf /usr/include/{boost,catch2} "$out/headers"
  echo 'list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)' >"$out/headers.cmake"
  export WINEPREFIX=$out/wine WINEDEBUG=-all
  trap 'wineserver --wait' EXIT
  wineboot --init
  build_catch2 windows -DLEVEL=2 -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CROSSCOMPILING_EMULATOR=wine \
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix -DCMAKE_EXE_LINKER_FLAGS=-static \
    -DCMAKE_CXX_FLAGS="-mstackrealign -isystem $out/headers" \
    -DCMAKE_PROJECT_INCLUDE="$out/headers.cmake"
  parse_bindings x86_64-w64-mingw32-g++-posix -isystem "$out/headers"
  # In one process, since Wine is slow to start.
  wine "$out/windows/core_tests.exe"
)

# Unpacks the named Debian packages for Arm, with all that they depend on, into $out/arm/root. apt
# keeps its lists there too, so this system's own packages and architectures do not change.
unpack_for_arm() {
  local state=$out/arm/apt archive
  mkdir -p "$state"/{lists,archives}/partial
  touch "$state/status"
  local options=(
    -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
    -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state"
  )
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install --yes --download-only --no-install-recommends "$@"
  for archive in "$state"/archives/*.deb; do dpkg-deb --extract "$archive" "$out/arm/root"; done
  # A link to an absolute path would lead out of the folder.
  find "$out/arm/root" -type l -lname '/*' -printf '%l\0%p\0' |
    xargs -0 -n 2 sh -c 'ln -sfn "$0$1" "$2"' "$out/arm/root"
}

# Runs the R script in the first argument in the R for Arm, with the other arguments as its own.
arm_rscript() {
  local root=$out/arm/root
  local home=$root/usr/lib/R libraries=$root/usr/lib/aarch64-linux-gnu
  R_HOME=$home R_SHARE_DIR=$root/usr/share/R/share R_LIBS_SITE=$home/site-library \
    R_LIBS=$out/arm/library R_LIBS_USER=NULL qemu-aarch64 -cpu cortex-a72 -L "$root" \
    -E LD_LIBRARY_PATH="$home/lib:$libraries/blas:$libraries/lapack" \
    "$home/bin/exec/R" --no-echo --no-restore --no-init-file -f "$1" --args "${@:2}"
}

# This system's R installs the package into $out/arm/library, with a cross compiler.
install_for_arm() {
  mkdir -p "$out/arm/library"
  # -Wno-psabi drops hundreds of notes about linking with the code of GCC 9.
  printf '%s\n' 'CXX17 = aarch64-linux-gnu-g++' 'CXX17FLAGS = -O2 -Wno-psabi' 'LIBR =' \
    >"$out/arm/cross.mk"
  R_MAKEVARS_USER=$out/arm/cross.mk R CMD INSTALL --preclean --clean --no-test-load \
    --library="$out/arm/library" "$1"
}

# The R tests as CRAN runs them, on an emulated Arm processor. Of the suggested packages, it has
# those whose numbers the tests compare with yudo's.
step_arm() {
  need g++-aarch64-linux-gnu qemu-user
  unpack_for_arm libblas3 liblapack3 \
    r-cran-{actuar,bit64,evd,fitdistrplus,lmtest,mass,rcpp,sandwich,survival,testthat,vgam}
  # Debian's installer would put the first file in place. The second names this system's libraries.
  cp "$out/arm/root/usr/lib/R/etc/Renviron.ucf" "$out/arm/root/etc/R/Renviron"
  : >"$out/arm/root/etc/R/Renviron.site"
  install_for_arm .
  NOT_CRAN=false arm_rscript tools/arm.R
}
