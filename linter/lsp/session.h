#pragma once

#include "lsp/code_actions.h"
#include "lsp/server.h"
#include "lsp/workspace.h"

namespace cudalint::lsp {

/// What each of the editor's messages means.
class Session {
public:
  Session(const ServerOptions &options, llvm::raw_ostream &out);

  /// Takes any bytes. What is wrong with them is said to the editor.
  void handle(llvm::StringRef body);
  bool hasShutDown() const { return isShutDown; }
  bool hasExited() const { return isExited; }

  Workspace workspace;

private:
  /// A request for code actions waits for its file's check, so that it edits the present text.
  struct WaitingRequest {
    json::Value id;
    std::string path;
    ActionRequest request;
  };

  void handleRequest(const json::Value &id, llvm::StringRef method, const json::Value &parameters);
  llvm::Error handleNotification(llvm::StringRef method, const json::Value &parameters);

  json::Value initialize(const json::Value &parameters);
  llvm::Error update(const json::Value &parameters, const json::Value &holderOfText);
  llvm::Error change(const json::Value &parameters);
  void close(const std::string &path);
  llvm::Error hover(const json::Value &id, const json::Value &parameters);
  llvm::Error requestActions(const json::Value &id, const json::Value &parameters);

  void publish(const Document &document);
  void answerWaitingRequests();
  void dropWaitingRequests(llvm::function_ref<bool(const WaitingRequest &)> which, ErrorCode code);
  void dropRequestsFor(const std::string &path);

  const ServerOptions &options;
  Client client;
  UriOf uriOf;
  std::vector<WaitingRequest> waiting;
  bool isInitialized = false;
  bool isShutDown = false;
  bool isExited = false;
};

} // namespace cudalint::lsp
