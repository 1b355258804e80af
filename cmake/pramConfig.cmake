# find_package(pram) gives the targets pram::simulator and pram::kernels.
include(CMakeFindDependencyMacro)
find_dependency(fmt CONFIG)
find_dependency(hwy CONFIG)
find_dependency(TBB CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/pramTargets.cmake)
