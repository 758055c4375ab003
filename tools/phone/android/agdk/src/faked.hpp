#pragma once
#include <common/gamesdk_common.h>

/// Counts the call for the report, and gives the answer.
template <class Answer>
static Answer faked(const char* call, Answer answer) {
  vkeel_phone_faked(call);
  return answer;
}
