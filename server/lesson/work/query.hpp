#pragma once

#include <future>

#include "server/lesson/work/job.hpp"
#include "storage/database_thread.hpp"

namespace ropelab {

// The database, for an event loop, which must not wait. It asks on the database's thread, and then gives
// `then` the answer to get() on the `loop`.
template <typename Ask, typename Then>
void query(DatabaseThread& thread, const Post& loop, Ask ask, Then then,
           DatabaseThread::Priority priority = DatabaseThread::Priority::ordinary) {
  using Result = std::invoke_result_t<Ask, Database&>;
  auto task = std::make_shared<std::packaged_task<Result(Database&)>>(std::move(ask));
  auto job = [loop, task = std::move(task), then = std::move(then)](Database& database) mutable {
    (*task)(database);
    loop([task = std::move(task), then = std::move(then)] { then(task->get_future().share()); });
  };
  thread.submit(std::move(job), priority);
}

}  // namespace ropelab
