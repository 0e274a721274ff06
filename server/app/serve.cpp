#include "server/app/serve.hpp"

#include <google/protobuf/stubs/logging.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "base/open_files.hpp"
#include "client/web/page_files.hpp"
#include "server/app/log.hpp"
#include "server/lesson/names.hpp"
#include "server/lesson/school.hpp"
#include "server/lesson/work/workers.hpp"
#include "server/net/addresses.hpp"
#include "server/net/server.hpp"
#include "server/net/site.hpp"

namespace ropelab {
namespace {

constexpr TeacherId first_teacher = 1;
constexpr std::chrono::milliseconds longest_wait_for_workers{250};

void prepare_process() {
  // The sender of a bad message is told; protobuf would also let it fill the log.
  google::protobuf::SetLogHandler(nullptr);
  // A closed terminal or a full quota must not end the lessons.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  allow_many_connections();
}

std::string given_key() {
  const char* key = std::getenv("ROPELAB_TEACHER_KEY");
  return key ? key : "";
}

std::vector<TeacherRecord> teachers_with_first(Database& database) {
  if (!given_key().empty()) {
    database.teachers().put({first_teacher, given_key(), "first"});
  } else if (database.teachers().all().empty()) {
    database.teachers().put({first_teacher, random_secret(), "first"});
  }
  return database.teachers().all();
}

// A service manager keeps standard output as a log, so a key that is known already stays out of it.
void print_links(const std::string& class_url, char node, const std::string& key) {
  const bool withhold = !given_key().empty() && !isatty(STDOUT_FILENO);
  if (key.empty()) {
    std::cout << "\nAddress for the class: " << class_url
              << "\n\nThe first teacher's key is revoked. `ropelab-server teacher add NAME` makes a key."
              << std::endl;
    return;
  }
  std::cout << "\nTeacher's link: " << class_url << "/#key=" << key_prefix(node)
            << (withhold ? "$ROPELAB_TEACHER_KEY" : percent_encoded(key))
            << "\nAddress for the class: " << class_url
            << "\n\nKeep the teacher's link to yourself. Ctrl+C saves and stops." << std::endl;
}

}  // namespace

bool serve(const ServeOptions& options) {
  start_log(options.log_format == "json");
  prepare_process();
  Database database(options.data);
  Server server(options.bind, options.port);
  const std::vector<TeacherRecord> teachers = teachers_with_first(database);

  std::string class_url = options.public_url;
  while (class_url.ends_with('/')) class_url.pop_back();
  if (class_url.empty()) class_url = http_url(reachable_host(options.bind), server.port());

  Store store(std::move(database));
  School school(store, teachers, class_url, options.node);
  school.archivist().keep_for(options.keep_days);
  const Site site(page_files(), class_url, school.metrics());
  const unsigned threads =
      std::max(1U, options.threads > 0 ? options.threads : std::thread::hardware_concurrency());

  spdlog::info("ropelab {} listens on {}, port {}, with {} event loops and its data in {}", ROPELAB_VERSION,
               options.bind, server.port(), threads, std::filesystem::absolute(options.data).string());
  print_links(class_url, options.node, teachers.front().key);

  Workers workers(threads, school.metrics());
  const bool saved = server.run(school, workers, site, threads);
  if (saved) spdlog::info("Everything is saved");
  if (!workers.stop(longest_wait_for_workers)) {
    // A step cannot be interrupted, and nothing that it uses may be destroyed under it.
    spdlog::info("A lesson is still busy. What it has not answered is left undone");
    store.flush();
    std::quick_exit(saved ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  return saved;
}

}  // namespace ropelab
