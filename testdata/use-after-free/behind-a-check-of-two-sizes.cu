#include <torch/extension.h>

struct Job {
  int *tickets;
};
void submit(Job &job);

static int roundedWidth(int width) { return width <= 64 ? 64 : width <= 128 ? 128 : 256; }

void attend(at::Tensor keys, at::Tensor values, bool isOrdered) {
  const int widest = std::max<int>(keys.size(1), values.size(1));
  TORCH_CHECK(widest <= 256);
  TORCH_CHECK(!isOrdered || roundedWidth(widest) < 256);
  Job job{};
  if (isOrdered) {
    at::Tensor tickets = torch::zeros({4}, keys.options().dtype(torch::kInt32));
    job.tickets = tickets.data_ptr<int>();
  }
  submit(job); // expect: use-after-free warning
}
