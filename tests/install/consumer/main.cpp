#include <cstdint>
#include <iostream>
#include <pram/kernels.hpp>
#include <pram/simulator.hpp>
#include <span>
#include <vector>

int main() {
  const std::vector<std::int32_t> in{3, 1, 7, 0};
  std::vector<std::int32_t> out(in.size());
  pram::inclusive_scan(std::span<const std::int32_t>(in), std::span<std::int32_t>(out));

  const pram::Program program({"doubling.pram", R"(
input A[n]
output A
for d in 0 .. ceil(lg n) - 1:
  parfor i in 2^d .. n - 1:
    A[i] := A[i - 2^d] + A[i]
)"});
  pram::Options options;
  options.values["A"] = pram::Data::integers({in.begin(), in.end()});
  const pram::Result result = pram::run(program, options);
  if (result.status != pram::Status::ok) return 1;

  std::cout << "kernel " << out.back() << ", simulator " << pram::to_string(result.outputs[0].data.at(3))
            << " in " << result.costs.span << " steps\n";
}
