// One report's phone, and its verdict in words that many phones share.
#pragma once

#include <vkeel/support/detail/rule_matching.hpp>
#include <vkeel/support/verdict.hpp>

#include "../policy.hpp"

namespace info {

struct Judgement {
  bool vulkan = true;
  std::string tier{};
  std::vector<std::string> reasons{};  ///< All that would have to change, and not only the first stage's.
  bool is_unsure = false;              ///< The report left something open.
};

struct Phone {
  std::string file{};
  std::string model{};  ///< With its maker.
  std::string maker{};
  std::string bare_model{};
  std::string android{};
  std::optional<int> api_level{};
  vkeel::DeviceIdentity gpu{};
  Judgement verdict{};
  Judgement compared{};
};

inline std::string gpu_family(const vkeel::DeviceIdentity& gpu) {
  constexpr std::pair<const char*, const char*> families[] = {
      {"*Adreno*[ )]4[0-9][0-9]*", "Adreno 4xx"},
      {"*Adreno*[ )]5[0-9][0-9]*", "Adreno 5xx"},
      {"*Adreno*[ )]6[0-9][0-9]*", "Adreno 6xx"},
      {"*Adreno*[ )]7[0-9][0-9]*", "Adreno 7xx"},
      {"*Adreno*[ )]8[0-9][0-9]*", "Adreno 8xx"},
      {"Mali-T*", "Mali Midgard"},
      {"Mali-G[3-7]1[05]*|Immortalis-G715*|Mali-G57*|Mali-G68*|Mali-G7[78]*", "Mali Valhall"},
      {"Mali-G[6-9]2[05]*|Immortalis-G*|Mali-G1-*", "Mali 5th generation"},
      {"Mali-G[357][126]*", "Mali Bifrost"},
      {"PowerVR Rogue*", "PowerVR Rogue"},
      {"PowerVR*", "PowerVR A to E series"},
      {"*Xclipse*", "Xclipse"},
      {"Maleoon*", "Maleoon"},
      {"*Tegra*", "Tegra"}};
  if (gpu.type == VK_PHYSICAL_DEVICE_TYPE_CPU) return "Software";
  for (const auto& [pattern, family] : families) {
    if (vkeel::detail::matches_pattern(pattern, gpu.name)) return family;
  }
  return "Other";
}

/// A phone that lacks one kind of compression lacks dozens of formats, which is still one reason.
inline std::string format_reason(std::string_view item) {
  const std::string_view format = vkeel::detail::take(item, '.');
  if (format.find("_BLOCK") == std::string_view::npos) return "features of " + std::string{format};
  if (item == "linearTilingFeatures") return "linear tiling of compressed formats";
  if (format.starts_with("VK_FORMAT_E")) return "ETC2 and EAC textures";
  return format.starts_with("VK_FORMAT_BC") ? "BC textures" : "ASTC textures";
}

/// Empty for a reason that only sums up those after it.
inline std::string shared_words(const vkeel::Reason& reason) {
  if (reason.id == "api_level") return "API level below " + reason.needed;
  if (reason.id == "driver_rule") return "driver rule: " + (reason.item.empty() ? "no reason given" : reason.item);
  if (reason.id == "version" || reason.item == "api-version") return "Vulkan below " + reason.needed;
  if (reason.id == "profile") return {};
  std::string_view item = reason.item;
  const std::string_view kind = vkeel::detail::take(item, ':');
  if (kind == "format") return "lacks " + format_reason(item);
  if (kind == "property") return vkeel::detail::text({item.substr(item.rfind('.') + 1), " is not ", reason.needed});
  return "lacks " +
         (kind == "feature" || kind == "extension" ? std::string{item.substr(item.rfind('.') + 1)} : reason.item);
}

/// An early driver lacks a little of nearly every format.
inline void gather_formats(std::vector<std::string>& reasons) {
  const auto is_format = [](const std::string& reason) { return reason.starts_with("lacks features of VK_FORMAT_"); };
  if (std::ranges::count_if(reasons, is_format) <= 4) return;
  std::erase_if(reasons, is_format);
  reasons.emplace_back("lacks features of many uncompressed formats");
}

inline Judgement judge_phone(const vkeel::Capabilities& device, vkeel::Requirements needs, vkeel::SystemFacts system) {
  std::vector<vkeel::DriverRule> rules{needs.rules.begin(), needs.rules.end()};
  rules.insert(rules.end(), needs.android_rules.begin(), needs.android_rules.end());
  needs.android_rules = {};
  Judgement judgement;
  // An old Android and a rule each end the verdict early. So they are lifted in turn, to see what else would refuse it.
  for (bool has_lifted = true; std::exchange(has_lifted, false);) {
    needs.rules = rules;
    const vkeel::Verdict verdict = judge_device(device, needs, system);
    if (!verdict.refusal) {
      if (judgement.vulkan)
        judgement = {
            true, verdict.tier ? std::string{needs.tiers[*verdict.tier]->name} : "", {}, !verdict.doubts.empty()};
      break;
    }
    judgement.vulkan = false;
    for (const vkeel::Reason& reason : verdict.refusal->reasons) {
      if (const std::string words = shared_words(reason); !words.empty())
        vkeel::detail::add_once(judgement.reasons, words);
      const auto is_to_blame = [&](const vkeel::DriverRule& rule) {
        return rule.effect == vkeel::RuleEffect::deny && rule.reason == reason.item;
      };
      if (reason.id == "api_level") system.android_api_level = needs.android_api_level;
      if (reason.id == "api_level" || (reason.id == "driver_rule" && std::erase_if(rules, is_to_blame) != 0))
        has_lifted = true;
    }
  }
  gather_formats(judgement.reasons);
  return judgement;
}

}  // namespace info
