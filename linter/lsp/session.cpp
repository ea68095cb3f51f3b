#include "lsp/session.h"

#include "lsp/diagnostics.h"
#include "lsp/hover.h"
#include "project/files/json_text.h"
#include "project/files/paths.h"

namespace cudalint::lsp {
namespace {

/// Empty for a document that is no file, such as a buffer with no name.
std::string pathOf(const json::Value &uri) {
  const std::optional<URIForFile> file =
      llvm::expectedToOptional(URIForFile::fromURI(uri.getAsString().value_or("")));
  return file && file->file().starts_with('/') ? canonicalPath("/", file->file()) : "";
}

std::string documentPath(const json::Value &parameters) {
  return pathOf(valueAt(parameters, {"textDocument", "uri"}));
}

std::string uriOfFile(const std::string &path) {
  const std::optional<URIForFile> uri = llvm::expectedToOptional(URIForFile::fromFile(path));
  return uri ? uri->uri().str() : "";
}

json::Value capabilities() {
  const auto wholeText = static_cast<int>(llvm::lsp::TextDocumentSyncKind::Full);
  return json::Object{
      {"positionEncoding", "utf-16"},
      {"textDocumentSync",
       json::Object{{"openClose", true}, {"change", wholeText}, {"save", true}}},
      {"hoverProvider", true},
      {"codeActionProvider", json::Object{{"codeActionKinds", {quickFixKind, fixAllKind}}}}};
}

} // namespace

Session::Session(const ServerOptions &options, llvm::raw_ostream &out)
    : workspace([this](const Document &document) {
        publish(document);
        answerWaitingRequests();
      }),
      options(options), client(out), uriOf([this](const std::string &path) {
        const Document *document = workspace.find(path);
        return document ? document->uri : uriOfFile(path);
      }) {}

void Session::handle(llvm::StringRef body) {
  // Some editors pass on the bytes of a file that is not UTF-8.
  llvm::Expected<json::Value> message = parseJson(json::fixUTF8(body));
  if (!message) {
    client.refuse(nullptr, ErrorCode::ParseError, llvm::toString(message.takeError()));
    return;
  }
  const json::Value &id = valueAt(*message, {"id"});
  const json::Value &parameters = valueAt(*message, {"params"});
  const std::optional<llvm::StringRef> method = valueAt(*message, {"method"}).getAsString();
  if (!method)
    client.refuse(id, ErrorCode::InvalidRequest, "the message has no method");
  else if (id != nullptr)
    handleRequest(id, *method, parameters);
  else if (llvm::Error error = handleNotification(*method, parameters))
    client.log(method->str() + " was ignored: " + llvm::toString(std::move(error)));
}

void Session::handleRequest(const json::Value &id, llvm::StringRef method,
                            const json::Value &parameters) {
  const auto refuseIf = [&](llvm::Error error) {
    if (error)
      client.refuse(id, ErrorCode::InvalidParams, llvm::toString(std::move(error)));
  };
  if (method == "initialize" && !isInitialized) {
    client.reply(id, initialize(parameters));
  } else if (!isInitialized) {
    client.refuse(id, ErrorCode::ServerNotInitialized, "initialize must come first");
  } else if (isShutDown || method == "initialize") {
    client.refuse(id, ErrorCode::InvalidRequest, "it is too late for " + method.str());
  } else if (method == "shutdown") {
    isShutDown = true;
    dropWaitingRequests([](const WaitingRequest &) { return true; }, ErrorCode::RequestCancelled);
    client.reply(id, nullptr);
  } else if (method == "textDocument/hover") {
    refuseIf(hover(id, parameters));
  } else if (method == "textDocument/codeAction") {
    refuseIf(requestActions(id, parameters));
  } else {
    client.refuse(id, ErrorCode::MethodNotFound, "cudalint does not answer " + method.str());
  }
}

llvm::Error Session::handleNotification(llvm::StringRef method, const json::Value &parameters) {
  isExited |= method == "exit";
  if (!isInitialized || isShutDown)
    return llvm::Error::success();
  if (method == "textDocument/didOpen")
    return update(parameters, valueAt(parameters, {"textDocument"}));
  if (method == "textDocument/didChange")
    return change(parameters);
  if (method == "textDocument/didSave")
    workspace.noteSaved(documentPath(parameters));
  else if (method == "textDocument/didClose")
    close(documentPath(parameters));
  else if (method == "$/cancelRequest")
    dropWaitingRequests(
        [&](const WaitingRequest &each) { return each.id == valueAt(parameters, {"id"}); },
        ErrorCode::RequestCancelled);
  return llvm::Error::success();
}

json::Value Session::initialize(const json::Value &parameters) {
  isInitialized = true;
  client.can = Abilities::of(valueAt(parameters, {"capabilities"}));
  workspace.request = options.request;
  if (const std::string root = pathOf(valueAt(parameters, {"rootUri"})); !root.empty())
    workspace.request.currentFolder = root;
  return json::Object{
      {"capabilities", capabilities()},
      {"serverInfo", json::Object{{"name", "cudalint"}, {"version", options.version}}}};
}

llvm::Error Session::update(const json::Value &parameters, const json::Value &holderOfText) {
  std::string uri;
  std::string text;
  int64_t version = 0;
  if (llvm::Error error = readAt(parameters, {"textDocument", "uri"}, uri))
    return error;
  if (llvm::Error error = readAt(parameters, {"textDocument", "version"}, version))
    return error;
  if (llvm::Error error = readAt(holderOfText, {"text"}, text))
    return error;
  const std::string path = documentPath(parameters);
  dropRequestsFor(path);
  if (!path.empty())
    workspace.update(path, std::move(uri), version, std::move(text));
  return llvm::Error::success();
}

llvm::Error Session::change(const json::Value &parameters) {
  const json::Array *changes = valueAt(parameters, {"contentChanges"}).getAsArray();
  if (!changes || changes->empty() || valueAt(changes->back(), {"range"}) != nullptr)
    return llvm::createStringError("it lacks the whole text");
  if (const std::string path = documentPath(parameters); !path.empty() && !workspace.find(path))
    return llvm::createStringError("the file is not open");
  return update(parameters, changes->back());
}

void Session::close(const std::string &path) {
  const Document *document = workspace.find(path);
  if (!document)
    return;
  publish({.uri = document->uri, .version = document->version});
  dropRequestsFor(path);
  workspace.close(path);
}

llvm::Error Session::hover(const json::Value &id, const json::Value &parameters) {
  Position position;
  if (llvm::Error error = readAt(parameters, {"position"}, position))
    return error;
  const Document *document = workspace.find(documentPath(parameters));
  client.reply(id, document ? hoverAt(position, document->verdict, client.can, options) : nullptr);
  return llvm::Error::success();
}

llvm::Error Session::requestActions(const json::Value &id, const json::Value &parameters) {
  ActionRequest request;
  if (llvm::Error error = readAt(parameters, {"range"}, request.range))
    return error;
  if (llvm::Error error = readAt(parameters, {"context", "only"}, request.only))
    return error;
  waiting.push_back({id, documentPath(parameters), std::move(request)});
  answerWaitingRequests();
  return llvm::Error::success();
}

void Session::publish(const Document &document) {
  client.notify("textDocument/publishDiagnostics",
                json::Object{{"uri", document.uri},
                             {"version", document.version},
                             {"diagnostics", diagnosticsOf(document.verdict, client.can, uriOf)}});
}

void Session::answerWaitingRequests() {
  for (WaitingRequest &each : std::exchange(waiting, {})) {
    const Document *document = workspace.find(each.path);
    if (!document)
      client.reply(each.id, json::Array());
    else if (document->isChecked)
      client.reply(each.id, codeActions(each.request, document->verdict,
                                        workspace.textOf(each.path), client.can, uriOf));
    else
      waiting.push_back(std::move(each));
  }
}

void Session::dropWaitingRequests(llvm::function_ref<bool(const WaitingRequest &)> which,
                                  ErrorCode code) {
  for (WaitingRequest &each : std::exchange(waiting, {})) {
    if (which(each))
      client.refuse(each.id, code, "the request is out of date");
    else
      waiting.push_back(std::move(each));
  }
}

void Session::dropRequestsFor(const std::string &path) {
  dropWaitingRequests([&](const WaitingRequest &each) { return each.path == path; },
                      ErrorCode::ContentModified);
}

} // namespace cudalint::lsp
