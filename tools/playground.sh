# Builds build/playground.html. The WebAssembly needs a build folder of its own, since it has another compiler.
need_build_tools
need emscripten
need_node
# Debian's emscripten keeps its JavaScript tools here, where a Node from elsewhere does not look.
export NODE_PATH=/usr/share/nodejs
emcmake cmake -S "$root" -B "$root/build/wasm" -G Ninja --log-level=WARNING -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
  -DCMAKE_PROJECT_INCLUDE="$root/viz/engine/libraries.cmake" >/dev/null
compile build/wasm playground
cp "$root/build/wasm/playground.html" "$root/build/playground.html"
echo "Wrote build/playground.html" >&2
