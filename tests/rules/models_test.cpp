// A name that the parser could not resolve still gets its model, whatever it is handed.
#include "analysis/models/model.h"
#include "support/sandbox.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cudalint {
namespace {

Strings modelledNames() {
  Strings names;
  for (const llvm::ArrayRef<Model> models : allModels())
    for (const Model &model : models)
      for (const llvm::StringRef name : llvm::split(model.names, ' '))
        if (!name.contains("operator") && !name.starts_with("__cudalint"))
          names.push_back(name.rtrim('*').str() + (name.ends_with('*') ? "X" : ""));
  return names;
}

class Models : public testing::TestWithParam<const char *>, protected Sandbox {};

TEST_P(Models, SurviveACallWithTheWrongArguments) {
  const Strings names = modelledNames();
  ASSERT_GT(names.size(), 300U);
  for (const char *space : {"__host__", "__global__"}) {
    std::string source = "#include <absent.h>\nstruct Record { int member; };\n";
    for (const auto [index, name] : llvm::enumerate(names))
      for (const size_t count : {0, 1, 3, 6, 14})
        source += llvm::formatv(
            "{0} void f{1}_{2}({3} value) {{ auto result = {4}({5}); cudaFree(0); }\n", space,
            index, count, GetParam(), name, llvm::join(Strings(count, "value"), ", "));
    write(std::string(space) + ".cu", source);
  }
  const Outcome outcome = lint();
  EXPECT_LT(outcome.status, 2) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Checked 2 files"));
}

INSTANTIATE_TEST_SUITE_P(OfEachType, Models,
                         testing::Values("int", "float *", "Unknown", "Record"));

} // namespace
} // namespace cudalint
