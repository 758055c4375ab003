// Runs a program, and ends it with all its children when it must.
#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <system_error>
#include <vector>

namespace phone {

inline constexpr int status_for_timeout = 124;

struct Ending {
  std::string how;  ///< "exit", "signal" or "timeout".
  int status = 0;   ///< Its exit code, or 128 plus the signal that ended it.
  std::string text;
  int request = 0;  ///< The signal that asked this process to stop.
};

/// This process adopts orphans, so not even a child that leaves its session gets away.
inline std::vector<pid_t> descendants() {
  std::multimap<pid_t, pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc"}) {
    std::string line;
    std::getline(std::ifstream{entry.path() / "stat"}, line, '\0');
    pid_t process = 0;
    pid_t parent = 0;
    char state = 0;
    // Its name, in brackets, may hold anything.
    if (std::istringstream{entry.path().filename()} >> process &&
        std::istringstream{line.substr(line.rfind(')') + 1)} >> state >> parent && state != 'Z')
      children.emplace(parent, process);
  }
  std::vector<pid_t> found{getpid()};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (auto [child, end] = children.equal_range(found[i]); child != end; ++child) found.push_back(child->second);
  }
  found.erase(found.begin());
  return found;
}

class Program {
 public:
  /// With `output`, what it prints goes to that file, and it has no input.
  explicit Program(std::vector<std::string> command, const std::string& output = {}) {
    // Blocked before the program exists, so that no request slips through and leaves it running alone. SIGPIPE stays
    // blocked, so that a closed pipe is an error of one write.
    sigemptyset(&awaited_);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD, SIGPIPE}) sigaddset(&awaited_, number);
    std::signal(SIGCHLD, SIG_DFL);  // A parent that ignores it would hide the exit code.
    static const sigset_t inherited = [&] {
      sigset_t before;
      sigprocmask(SIG_BLOCK, &awaited_, &before);
      return before;
    }();
    sigdelset(&awaited_, SIGPIPE);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    int failure[2] = {};
    child_ = pipe2(failure, O_CLOEXEC) == 0 ? fork() : -1;
    if (child_ < 0) throw std::system_error{errno, std::generic_category(), "cannot start a process"};
    int error = 0;
    if (child_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      sigprocmask(SIG_SETMASK, &inherited, nullptr);
      if (!output.empty()) {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), STDOUT_FILENO);
        dup2(STDOUT_FILENO, STDERR_FILENO);
      }
      execvp(arguments[0], arguments.data());
      error = errno;
      _exit(write(failure[1], &error, sizeof error) > 0 ? 127 : 126);
    }
    close(failure[1]);
    const bool has_failed = read(failure[0], &error, sizeof error) > 0;
    close(failure[0]);
    if (has_failed) throw std::system_error{error, std::generic_category(), "cannot run " + command.front()};
  }

  /// A request to stop is passed on to it and its children, and is a failure however it then exits. A timeout of 0 is
  /// none.
  [[nodiscard]] Ending wait(double timeout) {
    const Moment deadline = timeout > 0 ? after(timeout) : Moment::max();
    int request = 0;
    while (!reap() && request == 0 && Clock::now() < deadline) request = next_signal();
    // Ctrl-C reaches the program too, which may have ended first.
    sigdelset(&awaited_, SIGCHLD);
    if (request == 0) request = next_signal(0);
    if (!status_ || request != 0) {
      const bool timed_out = request == 0;
      end_all(timed_out ? SIGTERM : request);
      std::ostringstream text;
      text << "was still running after " << timeout << " s, and was ended";
      if (timed_out) return {"timeout", status_for_timeout, text.str()};
    }
    const int status = status_.value_or(SIGKILL);
    if (status == 0 && request != 0)
      return {"signal", 128 + request, "was asked to stop by " + name_of(request), request};
    if (!WIFSIGNALED(status))
      return {"exit", WEXITSTATUS(status), "exited with " + std::to_string(WEXITSTATUS(status)), request};
    return {"signal", 128 + WTERMSIG(status), "was ended by " + name_of(WTERMSIG(status)), request};
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Moment = Clock::time_point;
  static constexpr double seconds_of_grace = 2;

  static Moment after(double seconds) {
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>{seconds});
  }

  static std::string name_of(int number) { return "signal " + std::to_string(number) + " (" + strsignal(number) + ')'; }

  /// True once the program has ended.
  bool reap() {
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child_) status_ = status;
    }
    return status_.has_value();
  }

  /// Waits a moment. Gives a request to stop, or 0.
  int next_signal(long nanoseconds = 20'000'000) {
    const timespec moment{0, nanoseconds};
    const int number = sigtimedwait(&awaited_, nullptr, &moment);
    return number > 0 && number != SIGCHLD ? number : 0;
  }

  void end_all(int request) {
    for (const pid_t each : descendants()) kill(each, request);
    const Moment force = after(seconds_of_grace);
    for (const Moment last = after(3 * seconds_of_grace); Clock::now() < last; next_signal()) {
      // A dead program hides its children until it is reaped, and any of them may die while they are listed.
      const bool has_ended = reap();
      const std::vector<pid_t> left = descendants();
      if (has_ended && left.empty() && reap()) return;
      for (const pid_t each : left) kill(each, Clock::now() < force ? 0 : SIGKILL);
    }
  }

  sigset_t awaited_{};
  pid_t child_ = 0;
  std::optional<int> status_;
};

}  // namespace phone
