# Each library comes from the system where it is installed and new enough, and otherwise from a pinned release.
include(FetchContent)

macro(pram_declare name oldest repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON
                       SYSTEM FIND_PACKAGE_ARGS ${oldest} CONFIG GLOBAL)
endmacro()

pram_declare(fmt           9.1    fmtlib/fmt           12.2.0)
pram_declare(nlohmann_json 3.11   nlohmann/json        v3.12.0)
pram_declare(CLI11         2.1    CLIUtils/CLI11       v2.7.2)
pram_declare(tomlplusplus  3.3    marzer/tomlplusplus  v3.4.0)
pram_declare(hwy           1.0.3  google/highway       1.4.0)
pram_declare(TBB           2021.8 uxlfoundation/oneTBB v2023.1.0)
pram_declare(GTest         1.12   google/googletest    v1.17.0)

# Options for those that are fetched. Without the policies, a library that declares an option, or a cache
# variable, of the same name discards ours.
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)
set(HWY_ENABLE_CONTRIB ${PRAM_BUILD_BENCHMARKS})
set(HWY_ENABLE_EXAMPLES OFF)
set(HWY_ENABLE_INSTALL OFF)
set(HWY_ENABLE_TESTS OFF)
set(FMT_INSTALL OFF)
set(INSTALL_GTEST OFF)
set(TBB_STRICT OFF)
set(TBB_TEST OFF)
set(TBBMALLOC_BUILD OFF)

# A folder calls this for the libraries that it links, so that a build fetches no more than it uses.
macro(pram_require)
  FetchContent_MakeAvailable(${ARGN})
endmacro()
