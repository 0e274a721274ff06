#include "scene/pictures.hpp"

#include <set>

#include "base/characters.hpp"
#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/pictures.hpp"
#include "scene/image_header.hpp"
#include "scene/questions.hpp"

namespace ropelab {
namespace {

void check_picture(const std::string& name, const std::string& image) {
  if (name.empty() || count_characters(name) > limits::id_characters ||
      name.find_first_of(" \t\r\n()\\") != std::string::npos)
    throw Refusal(say::picture_name_unsound(name, limits::id_characters));
  const std::optional<ImageHeader> header = read_image_header(image);
  if (!header) throw Refusal(say::picture_of_other_kind(name));
  if (image.size() > limits::picture_bytes)
    throw Refusal(say::picture_too_heavy(name, image.size(), limits::picture_bytes));
  if (!header->is_whole()) throw Refusal(say::picture_damaged(name));
  if (std::cmp_greater(std::max(header->width, header->height), limits::picture_pixels))
    throw Refusal(say::picture_too_wide(name, header->width, header->height, limits::picture_pixels));
}

}  // namespace

void check_pictures(const proto::Plan& plan) {
  if (!plan.pictures().empty() && !plan.markdown()) throw Refusal(say::pictures_without_markdown());
  if (plan.pictures_size() > limits::pictures)
    throw Refusal(say::too_many_pictures(plan.pictures_size(), limits::pictures));
  std::set<std::string> names;
  std::size_t bytes = 0;
  for (const proto::Picture& picture : plan.pictures()) {
    check_picture(picture.name(), picture.image());
    if (!names.insert(picture.name()).second) throw Refusal(say::twin_pictures(picture.name()));
    bytes += picture.image().size();
  }
  if (bytes > limits::all_pictures_bytes)
    throw Refusal(say::pictures_too_heavy(bytes, limits::all_pictures_bytes));
}

void ShownWords::add(const proto::Plan& shown) {
  for (const proto::Step& step : shown.steps()) {
    words_ += step.task() + '\n';
    for (const std::string& hint : step.hints()) words_ += hint + '\n';
    for (const proto::Question* question : questions_of(step)) {
      words_ += question->text() + '\n';
      for (const std::string& choice : question->choices()) words_ += choice + '\n';
      add(question->solution());
    }
  }
}

std::vector<const proto::Picture*> ShownWords::pictures_from(const proto::Plan& whole) const {
  std::vector<const proto::Picture*> pictures;
  for (const proto::Picture& picture : whole.pictures()) {
    if (words_.find("](" + picture.name() + ")") != std::string::npos) pictures.push_back(&picture);
  }
  return pictures;
}

}  // namespace ropelab
