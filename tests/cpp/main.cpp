// Compiled here because Debian's build of it serves only this processor and libstdc++.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
