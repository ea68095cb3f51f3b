#include "lsp/preamble_worker.h"

#include "project/files/unsaved_files.h"
#include "project/scan/discovery.h"
#include "project/scan/schedule.h"
#include "project/unit/parsed_ahead.h"
#include "project/unit/parsed_file.h"
#include "project/workers/this_worker.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace cudalint::lsp {
namespace {

/// One check, as two descriptors. A file for the texts keeps the sender from ever waiting.
struct Order {
  int texts = -1;
  int answerPipe = -1;
};

class OrderMessage {
public:
  OrderMessage() = default;
  OrderMessage(const OrderMessage &) = delete;
  OrderMessage &operator=(const OrderMessage &) = delete;
  ~OrderMessage() = default;

  bool send(int socket, const Order &order) {
    cmsghdr &rights = *CMSG_FIRSTHDR(&header);
    rights.cmsg_len = CMSG_LEN(sizeof order);
    rights.cmsg_level = SOL_SOCKET;
    rights.cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(&rights), &order, sizeof order);
    return sendmsg(socket, &header, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
  }

  /// Nothing once the sender has closed the socket.
  std::optional<Order> receive(int socket) {
    if (recvmsg(socket, &header, 0) <= 0 || header.msg_controllen < control.size())
      return std::nullopt;
    Order order;
    std::memcpy(&order, CMSG_DATA(CMSG_FIRSTHDR(&header)), sizeof order);
    return order;
  }

private:
  char byte = 0;
  iovec body{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Order))> control{};
  msghdr header{.msg_iov = &body,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

/// Returns only in the copies of this worker, each with the texts of its order.
Texts awaitOrders(int socket, const Limits &limitsOfFile) {
  limitThisWorker(limitsOfRun);
  while (const std::optional<Order> order = OrderMessage().receive(socket)) {
    if (copyThisWorker(order->answerPipe, limitsOfFile)) {
      close(socket);
      const auto bytes = llvm::MemoryBuffer::getOpenFile(order->texts, "", /*FileSize=*/-1);
      if (std::optional<Texts> texts = bytes ? decode<Texts>((*bytes)->getBuffer()) : std::nullopt)
        return std::move(*texts);
      break;
    }
    close(order->texts);
    close(order->answerPipe);
  }
  _exit(Ending::Orphaned);
}

llvm::Expected<std::string> parsePreambleAndWait(int socket, const std::string &path,
                                                 const LintRequest &request, const Texts &texts,
                                                 llvm::ArrayRef<std::string> dependencies) {
  const UnsavedFiles unsaved(texts);
  Configuration configuration(request.preferences, request.currentFolder);
  Report ignored;
  const std::vector<Selection> selections =
      discover(path, request.currentFolder, configuration, request.cache, ignored);
  const std::unique_ptr<Project> &project = selections.front().project;
  const FileIds &files = selections.front().files;
  const FileIds units = Schedule(project->tree, project->programs, files).nextRound();
  if (units.empty())
    return "";
  for (const std::string &dependency : dependencies)
    if (const std::optional<FileId> id = project->tree.find(dependency);
        id && *id != units.front() && project->programs.isUnit(*id))
      preloadModel(*project, *id);
  const Limits limits = configuration.parseSettingsFor(project->tree[units.front()].path).limits;
  limitThisWorker(limits);
  std::optional<Texts> ordered;
  const auto awaitEdit = [&] { return ordered.emplace(awaitOrders(socket, limits))[path]; };
  if (llvm::Error error = parseAhead(*project, units.front(), path, texts.at(path), awaitEdit))
    return error;
  limitThisWorker(limitsOfRun);
  return ordered ? check(path, request, *ordered) : "";
}

} // namespace

std::unique_ptr<PreambleWorker> PreambleWorker::start(const std::string &path,
                                                      const LintRequest &request,
                                                      const Texts &texts,
                                                      llvm::ArrayRef<std::string> dependencies) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) != 0)
    return nullptr;
  const auto job = [&] {
    close(ends[0]);
    return parsePreambleAndWait(ends[1], path, request, texts, dependencies);
  };
  std::unique_ptr<Worker> worker =
      llvm::expectedToOptional(Worker::start({job, limitsOfRun})).value_or(nullptr);
  close(ends[1]);
  if (worker)
    return std::unique_ptr<PreambleWorker>(new PreambleWorker(path, std::move(worker), ends[0]));
  close(ends[0]);
  return nullptr;
}

PreambleWorker::~PreambleWorker() { close(socket); }

std::unique_ptr<Worker> PreambleWorker::startCheck(const Texts &texts) const {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    return nullptr;
  std::unique_ptr<Worker> copy = Worker::answeringOn(ends[0]);
  const Order order{memfd_create("texts", 0), ends[1]};
  llvm::raw_fd_ostream out(order.texts, /*shouldClose=*/true, /*unbuffered=*/true);
  out << encode(texts);
  const bool isSent = !out.has_error() && OrderMessage().send(socket, order);
  out.clear_error();
  close(order.answerPipe);
  return isSent ? std::move(copy) : nullptr;
}

} // namespace cudalint::lsp
