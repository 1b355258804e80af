# Each library comes from the system where it is installed, and otherwise from a pinned release.
include(FetchContent)

macro(pram_declare name repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON
                       SYSTEM FIND_PACKAGE_ARGS CONFIG GLOBAL)
endmacro()

pram_declare(fmt fmtlib/fmt 9.1.0)
pram_declare(nlohmann_json nlohmann/json v3.11.2)
pram_declare(CLI11 CLIUtils/CLI11 v2.1.2)
pram_declare(tomlplusplus marzer/tomlplusplus v3.3.0)
pram_declare(hwy google/highway 1.0.3)
pram_declare(TBB uxlfoundation/oneTBB v2021.8.0)
pram_declare(GTest google/googletest release-1.12.1)
pram_declare(benchmark google/benchmark v1.7.1)

# A folder calls this for the libraries that it links, so that a build fetches no more than it uses.
macro(pram_require)
  FetchContent_MakeAvailable(${ARGN})
endmacro()
