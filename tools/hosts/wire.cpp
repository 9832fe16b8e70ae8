#include "hosts/wire.hpp"

#include <boost/algorithm/hex.hpp>

#include "support/json.hpp"
#include "worker/job_json.hpp"

namespace ahc {
namespace {

std::string bytes_of(const nlohmann::json& digits) {
  return boost::algorithm::unhex(digits.get_ref<const std::string&>());
}

// The JSON library casts a real number to whatever integer is asked for, which is undefined if it does not fit.
bool refuse_huge_reals(int /*depth*/, nlohmann::json::parse_event_t /*event*/, const nlohmann::json& value) {
  if (!value.is_number_float() || (value >= 0 && value <= std::numeric_limits<int>::max())) return true;
  throw std::out_of_range("a reply has no such number");
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Briefing, host, seats, seats_folder, worker, jobs)

std::string to_line(const Briefing& briefing) { return json_line(briefing) + "\n"; }

std::string to_line(const SentCase& sent) {
  return json_line({{"case", sent.number},
                    {"entrants", sent.entrants},
                    {"input", boost::algorithm::hex(sent.input)},
                    {"variables", sent.variables}}) +
         "\n";
}

std::string to_line(const Reply& reply) {
  return json_line({{"host", reply.host},
                    {"case", reply.case_number},
                    {"task", reply.task},
                    {"seats", reply.seats},
                    {"outcome", reply.attempt.outcome},
                    {"answer", boost::algorithm::hex(reply.attempt.answer)},
                    {"errors", boost::algorithm::hex(reply.attempt.errors)},
                    {"tester_log", boost::algorithm::hex(reply.attempt.tester_log)}}) +
         "\n";
}

Briefing read_briefing(const std::string& line) { return nlohmann::json::parse(line); }

SentCase read_sent_case(const std::string& line) {
  const auto json = nlohmann::json::parse(line);
  return {json.at("case"), json.at("entrants"), bytes_of(json.at("input")), json.at("variables")};
}

std::optional<Reply> read_reply(const std::string& line) {
  try {
    const auto json = nlohmann::json::parse(line, refuse_huge_reals);
    return Reply{
        json.at("host"),
        json.at("case"),
        json.at("task"),
        {json.at("outcome"), bytes_of(json.at("answer")), bytes_of(json.at("errors")), bytes_of(json.at("tester_log"))},
        json.at("seats")};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace ahc
