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
  const auto cases = mapped(chunk.cases, [](const SentCase& sent) {
    return json{{"number", sent.number}, {"input", hex(sent.input)}, {"jobs", sent.jobs}};
  });
  return json_line({{"pace", chunk.pace}, {"cases", cases}}) + "\n";
}

std::string to_line(const Reply& reply) {
  const auto attempts = mapped(reply.attempts, [](const Attempt& done) {
    return json::array({done.outcome, hex(done.answer), hex(done.errors), hex(done.tester_log), done.always_breaks});
  });
  return json_line({{"case", reply.case_number}, {"attempts", attempts}, {"cores", reply.cores}}) + "\n";
}

Chunk read_chunk(const std::string& line) {
  const json chunk = json::parse(line);
  return {chunk.at("pace"), mapped(chunk.at("cases"), [](const json& sent) {
            return SentCase{sent.at("number"), bytes_of(sent.at("input")), sent.at("jobs")};
          })};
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
