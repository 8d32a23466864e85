//! Draws egui's triangles without a graphics card, so that an image is the same on every machine.

use std::collections::HashMap;

use egui::epaint::{ClippedPrimitive, Primitive, Vertex};
use egui::{
    Color32, ColorImage, Context, FullOutput, ImageData, Pos2, Rect, TextureId, TexturesDelta,
};
use egui_kittest::TestRenderer;
use image::{Rgba, RgbaImage};

#[derive(Default)]
pub(super) struct Rasterizer {
    textures: HashMap<TextureId, ColorImage>,
}

impl TestRenderer for Rasterizer {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for change in changes {
                let ImageData::Color(patch) = change.image;
                let (Some([left, top]), Some(texture)) = (change.pos, self.textures.get_mut(&id))
                else {
                    self.textures.insert(id, (*patch).clone());
                    continue;
                };
                for (y, row) in patch.pixels.chunks(patch.width().max(1)).enumerate() {
                    texture.pixels[(top + y) * texture.size[0] + left..][..row.len()]
                        .copy_from_slice(row);
                }
            }
        }
        delta.clear();
    }

    fn render(&mut self, ctx: &Context, output: &FullOutput) -> Result<RgbaImage, String> {
        let window = ctx.content_rect();
        let mut image = RgbaImage::from_pixel(
            window.width() as u32,
            window.height() as u32,
            Rgba([0, 0, 0, 255]),
        );
        for ClippedPrimitive { clip_rect, primitive } in ctx.tessellate(output.shapes.clone(), 1.0)
        {
            let Primitive::Mesh(mesh) = primitive else {
                return Err("only meshes can be drawn".to_owned());
            };
            for corners in mesh.triangles() {
                let corners = corners.map(|index| mesh.vertices[index as usize]);
                fill(
                    &mut image,
                    clip_rect.intersect(window),
                    corners,
                    &self.textures[&mesh.texture_id],
                );
            }
        }
        Ok(image)
    }
}

fn fill(image: &mut RgbaImage, clip: Rect, [a, b, c]: [Vertex; 3], texture: &ColorImage) {
    let area = |p: Pos2, q: Pos2, r: Pos2| (q - p).rot90().dot(r - p);
    let whole = area(a.pos, b.pos, c.pos);
    let bounds = Rect::from_points(&[a.pos, b.pos, c.pos]).expand(1.0).intersect(clip);
    for y in bounds.top().round() as u32..bounds.bottom().round() as u32 {
        for x in bounds.left().round() as u32..bounds.right().round() as u32 {
            // A little off centre, so that a pixel on an edge belongs to only one of its triangles.
            let at = Pos2::new(x as f32 + 0.503, y as f32 + 0.507);
            let (u, v, w) = (
                area(b.pos, c.pos, at) / whole,
                area(c.pos, a.pos, at) / whole,
                area(a.pos, b.pos, at) / whole,
            );
            if !(u >= 0.0 && v >= 0.0 && w >= 0.0) {
                continue;
            }
            let uv = a.uv.to_vec2() * u + b.uv.to_vec2() * v + c.uv.to_vec2() * w;
            let texel = |share: f32, size: usize| ((share * size as f32) as usize).min(size - 1);
            let texel = texture[(texel(uv.x, texture.width()), texel(uv.y, texture.height()))];
            let part = |color: Color32, channel: usize| f32::from(color[channel]);
            let ink = |it| {
                (part(a.color, it) * u + part(b.color, it) * v + part(c.color, it) * w)
                    * part(texel, it)
                    / 255.0
            };
            let (pixel, kept) = (image.get_pixel_mut(x, y), 1.0 - ink(3) / 255.0);
            (0..3).for_each(|it| pixel[it] = (ink(it) + f32::from(pixel[it]) * kept).round() as u8);
        }
    }
}
