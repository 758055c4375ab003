// The count of faked calls, and the two functions through which the stand-ins in agdk/ reach the phone.
#include <vkeel/core/detail/strings.hpp>

#include "java.hpp"
#include "ndk.hpp"

namespace phone {

void count_faked(std::string_view call, std::string_view subject) {
  constexpr std::size_t most_names = 256;
  constexpr std::size_t longest_name = 200;
  std::string name{call};
  if (!subject.empty()) name.append(" ").append(subject.substr(0, longest_name));
  name = vkeel::detail::printable(name).substr(0, longest_name);
  const Locked phone;
  auto& counts = phone->services.faked_calls;
  ++counts[counts.size() < most_names || counts.contains(name) ? name : "(others)"];
}

PHONE_NDK(24, vkeel_phone_faked, [](const char* call) { count_faked(call); })
PHONE_NDK(24, vkeel_phone_refresh_period, [] { return Locked()->period(); })

}  // namespace phone
