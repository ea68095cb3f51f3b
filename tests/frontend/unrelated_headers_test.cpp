#include "frontend/parsing.h"

namespace cudalint {
namespace {

class UnrelatedHeaders : public Parsing {
protected:
  void SetUp() override {
    write("lib.cuh", R"(
      namespace lib {
      void hook(int);
      extern int *buffer;
      template <int N> __global__ void heavy(int *p) { p[N] = 0; }
      template <class T> void run(T value) { heavy<1><<<1, 1>>>(buffer); visit(value + value); }
      template <class T> struct Runner { void go() { heavy<2><<<1, 1>>>(buffer); } };
      __device__ inline void visit(int2) {}
      })");
  }

  /// The models of the whole unit, and of what may show in the main file.
  std::pair<std::string, std::string> modelsOf(const std::string &code) {
    const std::string text = "#include \"lib.cuh\"\ntemplate struct lib::Runner<int>;\n" + code;
    request.isOnlyMainFileShown = false;
    const std::string whole = modelOf(parse(text));
    request.isOnlyMainFileShown = true;
    return {whole, modelOf(parse(text))};
  }
};

TEST_F(UnrelatedHeaders, AreLeftOutWhileTheFilesOwnTemplatesStay) {
  const auto [whole, shown] = modelsOf(R"(
    namespace lib {
    template __global__ void heavy<3>(int *);
    template <int N> __global__ void light(int *p) { p[N] = 12345; }
    void start(int *p) { light<4><<<1, 1>>>(p); }
    })");
  EXPECT_THAT(whole, HasSubstr("heavy"));
  EXPECT_THAT(shown, testing::Not(HasSubstr("heavy")));
  EXPECT_THAT(shown, HasSubstr("12345"));
}

TEST_F(UnrelatedHeaders, AnyTieKeepsTheWholeModel) {
  write("body.inc", "lib::heavy<5><<<1, 1>>>(0);");
  for (const char *code : {
           "void f() { lib::heavy<4><<<1, 1>>>(0); }",
           "int **last = &lib::buffer;",
           "void lib::hook(int) {}",
           "namespace lib { int *buffer; }",
           "void visit(float2) {}",
           "struct Mine { int x; }; template struct lib::Runner<Mine>;",
           "template <> struct lib::Runner<char> { void go() {} };",
           "int2 operator+(int2 a, int2) { return a; }",
           "void f() {\n#include \"body.inc\"\n}",
       }) {
    const auto [whole, shown] = modelsOf(code);
    EXPECT_THAT(shown, HasSubstr("heavy")) << code;
    EXPECT_EQ(shown, whole) << code;
  }
}

} // namespace
} // namespace cudalint
