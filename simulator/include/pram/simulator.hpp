// The simulator: parse a program once, and run it as often as needed. It opens no file, and any number of
// threads may run the same Program.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pram/diagnostic.hpp"
#include "pram/observer.hpp"
#include "pram/options.hpp"
#include "pram/result.hpp"

namespace pram {

// Finds the text for `use NAME` in the source `user`. It returns nothing if there is no such program, and may
// throw std::runtime_error to refuse the `use` with a message of its own. Sources with one name are one file.
using Loader = std::function<std::optional<Source>(const std::string& name, const Source& user)>;

// A comment of the form `#: key text`. The language ignores them; the tools around it give them meaning.
struct Note {
  std::string key, text;
  Span span;
};

struct Header {
  struct Name {
    std::string name;
    int rank = 0;  // the dimensions written in the header
    int line = 0;
  };
  // A user's fn that is handed to a procedure which needs it to be associative (`#: associative PARAMETER`).
  struct Operator {
    struct Operand {
      Span span;     // an argument, where that procedure calls the fn
      int line = 0;  // of the program's own file, from which that place is reached; 0 for any
    };
    std::string name;
    Span handed;
    std::vector<Operand> operands;
  };
  Model model = Model::erew;
  bool garbage = false;
  bool uses_operator = false;    // ⊕, `op` or `identity` appears in it or in a file that it uses
  bool uses_random = false;      // likewise
  bool uses_processors = false;  // likewise, for `parfor p in processors`
  bool uses_calls = false;       // likewise, for a call of a procedure
  bool uses_swap = false;        // likewise
  std::vector<Name> inputs, params, outputs;
  std::vector<Operator> operators;
  // The `assert`s that speak only of sizes and parameters. Any other tests what the program has computed.
  std::vector<Span> preconditions;
  std::vector<Note> notes;
};

struct Modules;
class Checks;

class Program {
 public:
  // Never throws for a wrong program: errors() lists its syntax errors, and run() reports them too.
  explicit Program(Source source, const Loader& loader = {});

  const std::vector<Diagnostic>& errors() const;
  const Header& header() const;
  const std::vector<Source>& sources() const;
  const Modules& modules() const { return *modules_; }
  Checks& checks() const { return *checks_; }

  // Whether it, or a file that it uses, has recursive or spawned calls.
  bool has_separate_calls() const;
  // Where the procedure or fn that the program knows by this name is defined.
  std::optional<Span> definition(const std::string& name) const;
  // Its `use` lines and its fns, as source text for another program to start from.
  std::string functions_text() const;

 private:
  std::shared_ptr<const Modules> modules_;
  std::shared_ptr<Checks> checks_;
};

// Every input must be in `options.values`.
Result run(const Program& program, const Options& options, Observer* observer = nullptr);

// The faults that can be found without running, taking inputs that are not in `options.values` as integers.
std::vector<Diagnostic> check(const Program& program, const Options& options = {});

struct InputShape {
  std::string name;
  std::vector<Bounds> bounds;  // none for a scalar
};

// The bounds of every input. A size that no value in `options.values` decides is `options.size`.
// `result` has the status, and the values of the parameters and sizes.
struct InputShapes {
  Result result;
  std::vector<InputShape> inputs;
};
InputShapes input_shapes(const Program& program, const Options& options);

// add, mul, min, max, and, or, xor (all three bitwise), affine, matrix, affine-mod, matrix-mod, first, last,
// symbolic.
std::vector<std::string> operator_names();

// The number of fields in an operand of `options.op`: 1 for a number, 2 for an affine map, 4 for a matrix.
int operand_width(const Program& program, const Options& options);

}  // namespace pram
