// What no well-behaved editor sends.
#include "lsp/frames.h"
#include "support/sandbox.h"

#include <llvm/ADT/STLExtras.h>

#include <random>

namespace cudalint::lsp {
namespace {

const std::string initialize = frame(R"({"id":0,"method":"initialize","params":{}})");
const std::string shutDown = frame(R"({"id":"last","method":"shutdown"})");
const std::string leave = frame(R"({"method":"exit"})");

class Protocol : public testing::Test, protected Sandbox {
protected:
  Outcome send(const std::string &bytes) {
    write("../input", bytes);
    return lint("lsp <../input");
  }

  /// Keeps the stream open until the server has published something.
  Outcome awaitDiagnostics(const std::string &bytes) {
    write("../input", bytes);
    return shell(R"sh(
      { cat ../input; for _ in {1..1200}; do grep -q diagnostics ../out && break; sleep 0.1; done; } |
        cudalint lsp)sh");
  }

  static std::string opening(const std::string &uri, const std::string &text) {
    return frame(R"({"method":"textDocument/didOpen","params":{"textDocument":{"uri":")" + uri +
                 R"(","version":7,"text":")" + text + R"("}}})");
  }
};

TEST(Frames, AreTheSameHoweverTheBytesArrive) {
  const Strings bodies{"", "{}", "\r\n\r\n", std::string(9000, 'x')};
  std::string stream = "content-type: text\r\ncontent-length:0\r\n\r\n";
  for (const std::string &body : llvm::drop_begin(bodies))
    stream += frame(body);
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    FrameReader reader;
    Strings read;
    for (size_t at = 0, size = 0; at < stream.size(); at += size) {
      size = 1 + (random() % 50);
      reader.add(stream.substr(at, size));
      while (const std::optional<std::string> body = llvm::cantFail(reader.next()))
        read.push_back(*body);
    }
    EXPECT_EQ(read, bodies);
  }
}

TEST_F(Protocol, ExitsWithZeroOnlyAfterAShutdown) {
  EXPECT_EQ(send(initialize + shutDown + leave).status, 0);
  EXPECT_EQ(send(initialize + leave).status, 1);
  EXPECT_EQ(send(initialize).status, 1);
}

TEST_F(Protocol, ABrokenStreamIsAnErrorThatSaysWhy) {
  for (const auto &[bytes, cause] :
       {std::pair<std::string, std::string>{"Hello: 1\r\n\r\n", "has no Content-Length"},
        {"Content-Length: 99999999999999\r\n\r\n", "is not a size"},
        {std::string(5000, 'x'), "headers do not end"}}) {
    const Outcome outcome = send(bytes);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST_F(Protocol, ABadMessageIsRefusedAndTheSessionGoesOn) {
  EXPECT_THAT(send(shutDown).out, HasSubstr("-32002"));
  for (const auto &[body, answer] :
       {std::pair<std::string, std::string>{"{", "-32700"},
        {std::string(1 << 20, '['), "nested too deeply"},
        {"[1]", "-32600"},
        {R"({"id":1,"method":"initialize"})", "-32600"},
        {"{\"id\":1,\"method\":\"caf\xE9\"}", "-32601"},
        {R"({"id":1,"method":"textDocument/hover","params":{"position":3}})", "-32602"},
        {R"({"id":1,"method":"textDocument/codeAction"})", "-32602"},
        {R"({"method":"textDocument/didOpen","params":{}})", "didOpen was ignored"},
        {R"({"method":"textDocument/didChange","params":{}})", "lacks the whole text"}}) {
    const Outcome outcome = send(initialize + frame(body) + shutDown + leave);
    EXPECT_THAT(outcome.out, HasSubstr(answer));
    EXPECT_EQ(outcome.status, 0) << answer;
  }
}

TEST_F(Protocol, AClientWithNoAbilitiesGetsNotesAsTextUnderItsOwnUri) {
  shell("ln -s . link");
  const std::string uri = "file://" + folder() + "/link/%61.cu";
  const Outcome outcome = awaitDiagnostics(
      initialize +
      opening(uri, R"(void f() { float *p; cudaMalloc(&p, 4);\ncudaFree(p);\ncudaFree(p); })"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("uri":")" + uri + R"(","version":7)"));
  EXPECT_THAT(outcome.out, HasSubstr("\\na.cu:2: note: "));
  EXPECT_THAT(outcome.out, Not(HasSubstr("relatedInformation")));
}

TEST_F(Protocol, WhatHasNoEffectIsShownInTheFile) {
  write(".cudalint.yml", "");
  const Outcome outcome = awaitDiagnostics(
      initialize + opening("file://" + path("a.cu"), R"(\n\n// NOLINT(shared-rase))"));
  EXPECT_THAT(outcome.out, HasSubstr(".cudalint.yml: it is not read"));
  EXPECT_THAT(outcome.out, HasSubstr(R"('shared-race'?","range":{"end":{"character":0,"line":3})"));
}

TEST_F(Protocol, AChangeDoesNotOpenAFile) {
  const std::string change =
      frame(R"({"method":"textDocument/didChange","params":{"textDocument":{"uri":"file://)" +
            path("closed.cu") + R"(","version":8},"contentChanges":[{"text":""}]}})");
  // The file that was edited last would be checked first.
  const Outcome outcome =
      awaitDiagnostics(initialize + opening("file://" + path("a.cu"), "") + change);
  EXPECT_THAT(outcome.out, HasSubstr("didChange was ignored: the file is not open"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("closed.cu")));
}

} // namespace
} // namespace cudalint::lsp
