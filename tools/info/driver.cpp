// The commands that make a device: checking its driver, and reporting a bug in it.
#include "inputs.hpp"
#include "selftest.hpp"

namespace info {
namespace {

vkeel::Context context_for(const Settings& settings) {
  vkeel::ContextOptions options = live_options();
  options.validation = settings.validate ? vkeel::Validation::required : vkeel::Validation::off;
  if (settings.gpu) options.select.index = static_cast<std::uint32_t>(*settings.gpu);
  return or_throw(vkeel::Context::create(options));
}

}  // namespace

int selftest(const Settings& settings) {
  const vkeel::Context context = context_for(settings);
  Json all{{"gpu", context.gpu().name()}};
  bool failed = false;
  if (!settings.json) std::cout << printable(std::string{context.gpu().name()}) << '\n' << std::flush;
  run_checks(context.gpu(), [&](const CheckResult& result) {
    failed = failed || !result.failure.empty();
    const std::string outcome = result.failure.empty() ? "pass" : "FAIL: " + result.failure;
    all["checks"][result.name] = outcome;
    if (!settings.json) std::cout << "  " << result.name << ": " << printable(outcome) << '\n' << std::flush;
  });
  if (settings.json) print_json(all);
  return failed ? 1 : 0;
}

int bug_report(const Settings& settings) {
  const Profiles profiles{settings.profiles};
  const std::string text = vkeel::bug_report(context_for(settings), {.profiles = profiles.named_or_all()});
  save(settings.output,
       settings.json ? Json{{"report", text}}.dump(1, ' ', true, Json::error_handler_t::replace) + '\n' : text);
  return 0;
}

}  // namespace info
