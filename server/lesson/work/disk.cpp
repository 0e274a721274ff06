#include "server/lesson/work/disk.hpp"

#include <future>

namespace ropelab {

void Disk::run(const DatabaseThread::Job& job) {
  const Time start = clock_();
  std::exception_ptr failure;
  const auto done = std::make_shared<std::promise<void>>();
  const std::future<void> finished = done->get_future();
  database_thread_.submit([&job, &failure, done](Database& database) {
    try {
      job(database);
    } catch (...) {
      failure = std::current_exception();
    }
    done->set_value();
  });
  finished.wait();
  waited_ += clock_() - start;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ropelab
