// The three loops of reading and writing tilings that touch every cell.
#include <nanobind/stl/pair.h>

#include <cstring>
#include <stdexcept>

#include "src/tilery/system/native/support.hpp"

namespace tilery {
namespace {

// The words that `codes` pick, one after another, less any spaces before a word that begins a new line.
template <class Code>
nb::bytes spell(nb::list words, Input<Code> codes) {
  constexpr size_t kStride = 16;  // copying a fixed length is much quicker than copying just enough
  struct Word {
    char head[kStride];
    size_t size;
    const char* whole;  // only of a word that needs more than its head copied
  };
  std::vector<Word> known(words.size());
  size_t longest = 0;
  for (Word* word = known.data(); const nb::handle item : words) {
    const auto text = nb::cast<nb::bytes>(item);
    std::memcpy(word->head, text.c_str(), std::min(word->size = text.size(), kStride));
    longest = std::max(longest, text.size());
    word++->whole = text.size() > kStride || *text.c_str() == '\n' ? text.c_str() : nullptr;
  }
  std::unique_ptr<char[]> text;
  char* end;
  {
    nb::gil_scoped_release release;
    const std::span all(codes.data(), codes.size());
    const std::span<const Word> table(known);
    std::make_unsigned_t<Code> last = 0;  // a negative code becomes a large one
    for (const decltype(last) code : all) last = std::max(last, code);
    if (!all.empty() && (last >= table.size() || static_cast<Code>(last) < 0))
      throw std::out_of_range("no word has this code");
    // Short words are given room enough without being added up.
    size_t size = all.size() * longest;
    if (longest > kStride) {
      size = 0;
      for (const Code code : all) size += table[code].size;
    }
    text.reset(new char[size + kStride]);
    char *const begin = text.get(), *at = begin;
    TILERY_UNROLL(4)
    for (const Code code : all) {
      const Word& word = table[code];
      const size_t length = word.size;
      if (word.whole) [[unlikely]] {
        while (word.head[0] == '\n' && at != begin && at[-1] == ' ') --at;
        if (length > kStride) std::memcpy(at, word.whole, length);
      }
      std::memcpy(at, word.head, kStride);
      at += length;
    }
    end = at;
  }
  return nb::bytes(text.get(), end - text.get());
}

// The labels in `text`, as 32-bit numbers: each run of digits, and each byte that has a meaning of -1 or
// more.
nb::object read_labels(nb::bytes text, Input<int> meanings) {
  if (meanings.size() != 256) throw std::invalid_argument("every byte needs a meaning");
  std::vector<u32> labels;
  labels.reserve(text.size());
  bool in_number = false;
  for (const u8 byte : std::span(text.c_str(), text.size())) {
    const bool digit = byte >= '0' && byte <= '9';
    if (digit && !in_number) labels.push_back(0);
    if ((in_number = digit))
      labels.back() = 10 * labels.back() + (byte - '0');
    else if (meanings.data()[byte] >= -1)
      labels.push_back(meanings.data()[byte]);
  }
  return to_array(std::move(labels));
}

// Numbers the connected areas of equal value in each grid, by first appearance, with -1 where the value is
// negative. Also returns how many grids come before the first in which two areas have one value.
std::pair<nb::object, size_t> number_areas(Input<std::int64_t> grids, bool rows_wrap, bool cols_wrap) {
  const size_t count = grids.shape(0);
  const int cols = grids.shape(2), cells = grids.shape(1) * cols;
  std::vector<int> all(grids.size());
  std::vector<std::int64_t> values(cells);
  size_t sound = count;
  for (size_t index = 0; index < count; ++index) {
    const std::int64_t* grid = grids.data() + index * cells;
    int* labels = &all[index * cells];
    // Until it is labelled, a cell points to an earlier one of its area, or to itself if it is the first.
    const auto root = [&](int cell) {
      while (labels[cell] != cell) cell = labels[cell] = labels[labels[cell]];
      return cell;
    };
    const auto join = [&](int one, int other) {
      if (grid[one] != grid[other] || labels[one] == labels[other]) return;
      one = root(one), other = root(other);
      labels[std::max(one, other)] = std::min(one, other);
    };
    for (int first = 0; first < cells; first += cols) {
      for (int cell = first; cell < first + cols; ++cell) {
        const bool left = cell > first && grid[cell - 1] == grid[cell];
        const bool above = first && grid[cell - cols] == grid[cell];
        labels[cell] = cell;
        labels[cell] = labels[above ? cell - cols : cell - left];
        if (left & above) join(cell, cell - 1);
      }
      if (rows_wrap) join(first, first + cols - 1);
    }
    for (int col = 0; cols_wrap && col < cols; ++col) join(col, cells - cols + col);
    int areas = 0;
    for (int cell = 0; cell < cells; ++cell) {
      const int pointer = std::exchange(labels[cell], areas);
      labels[cell] = grid[cell] < 0 ? -1 : labels[pointer];
      values[areas] = grid[cell];
      areas += (pointer == cell) & (grid[cell] >= 0);
    }
    const auto end = values.begin() + areas;
    std::sort(values.begin(), end);
    if (std::adjacent_find(values.begin(), end) != end) sound = std::min(sound, index);
  }
  return {to_array(std::move(all)), sound};
}

}  // namespace

NB_MODULE(_formats, module) {
  module.def("spell", spell<std::int16_t>).def("spell", spell<std::int32_t>);
  module.def("read_labels", read_labels).def("number_areas", number_areas);
}

}  // namespace tilery
