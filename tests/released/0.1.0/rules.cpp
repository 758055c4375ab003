// Compiles the header that the release's `vkeel-info embed` made of rules.json. Never edit it.
#include "embedded-rules.hpp"

static_assert(embedded_rules::rules.size() == 5 && embedded_rules::rules[0].reason == "this build hangs");
