// A fixed amount of typical work: annealing a tour, and searching a grid. The judge, this machine and other machines
// are timed with it. It is also pasted into a submission, so it needs only the standard library.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

inline std::int64_t do_typical_work(int rounds) {
  constexpr int kCities = 400;
  constexpr int kSide = 64;
  std::mt19937 random(1);
  const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
  std::vector<int> lengths(std::size_t{kCities} * kCities);
  std::vector<int> tour(kCities);
  const auto length = [&](int a, int b) { return lengths[tour[a] * kCities + tour[b]]; };
  const auto search_from = [](int start, std::vector<int> seen) {
    std::vector<int> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const int step : {1, -1, kSide, -kSide}) {
        const int cell = (queue[next] + step) & (kSide * kSide - 1);
        if (seen[cell] >= 0) continue;
        seen[cell] = 1;
        queue.push_back(cell);
      }
    }
    return static_cast<int>(queue.size());
  };
  std::generate(lengths.begin(), lengths.end(), [&] { return below(1000); });
  std::int64_t sum = 0;
  for (int round = 0; round < rounds; ++round) {
    for (int city = 0; city < kCities; ++city) tour[city] = city;
    for (int step = 0; step < 20000; ++step) {
      const int from = below(kCities - 22);
      const int to = from + 2 + below(19);
      const int gain = length(from, from + 1) + length(to, to + 1) - length(from, to) - length(from + 1, to + 1);
      if (std::exp(gain / 200.0) * 0x1p32 > static_cast<double>(random())) std::reverse(&tour[from + 1], &tour[to + 1]);
    }
    std::vector<int> cells(std::size_t{kSide} * kSide);
    std::generate(cells.begin(), cells.end(), [&] { return below(4) == 0 ? 0 : -1; });
    for (int search = 0; search < 8; ++search) sum += search_from(below(kSide * kSide), cells) + tour[search];
  }
  return sum;
}
