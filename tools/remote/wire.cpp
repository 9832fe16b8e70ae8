#include "remote/wire.hpp"

#include <boost/algorithm/hex.hpp>

#include "support/json.hpp"
#include "worker/job_json.hpp"

namespace ahc {
namespace {

using boost::algorithm::hex;
using nlohmann::json;

std::string bytes_of(const json& digits) { return boost::algorithm::unhex(digits.get_ref<const std::string&>()); }

// The JSON library casts a real number to whatever integer is asked for, which is undefined if it does not fit.
bool refuse_huge_reals(int /*depth*/, json::parse_event_t /*event*/, const json& value) {
  if (!value.is_number_float() || (value >= 0 && value <= std::numeric_limits<int>::max())) return true;
  throw std::out_of_range("a reply has no such number");
}

}  // namespace

std::string to_line(const Chunk& chunk) {
  const auto write_case = [](const SentCase& sent) { return json::array({sent.number, hex(sent.input), sent.jobs}); };
  return json_line(mapped(chunk, write_case)) + "\n";
}

std::string to_line(const Reply& reply) {
  const auto attempts = mapped(reply.attempts, [](const Attempt& done) {
    return json::array({done.outcome, hex(done.answer), hex(done.errors), hex(done.tester_log), done.always_breaks});
  });
  return json_line({{"case", reply.case_number}, {"attempts", attempts}, {"cores", reply.cores}}) + "\n";
}

Chunk read_chunk(const std::string& line) {
  const auto read_case = [](const json& sent) { return SentCase{sent.at(0), bytes_of(sent.at(1)), sent.at(2)}; };
  return mapped(json::parse(line), read_case);
}

std::optional<Reply> read_reply(const std::string& line, const std::string& host) try {
  const json reply = json::parse(line, refuse_huge_reals);
  const auto read_attempt = [&](const json& done) {
    return Attempt{done.at(0), bytes_of(done.at(1)), bytes_of(done.at(2)), bytes_of(done.at(3)), host, "", done.at(4)};
  };
  return Reply{reply.at("case"), mapped(reply.at("attempts"), read_attempt), reply.at("cores")};
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace ahc
