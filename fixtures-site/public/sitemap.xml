<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>{{origin}}/</loc></url>
  <url><loc>{{origin}}/about/</loc></url>
  <url><loc>{{origin}}/app/</loc></url>
  <url><loc>{{origin}}/contact</loc></url>
  <url><loc>{{origin}}/de/</loc></url>
  <url><loc>{{origin}}/de/%C3%BCber-uns</loc></url>
  <url><loc>{{origin}}/journal/</loc></url>
  <url><loc>{{origin}}/journal/cold-brew</loc></url>
  <url><loc>{{origin}}/journal/storing-tea</loc></url>
  <url><loc>{{origin}}/press/</loc></url>
  <url><loc>{{origin}}/shop/</loc></url>
  <url><loc>{{origin}}/shop/sencha</loc></url>
  <url><loc>{{origin}}/shop/teapot</loc></url>
  <url><loc>{{origin}}/terms</loc></url>
  <url><loc>{{origin}}/basket</loc></url>
  <url><loc>{{origin}}/spring-sale</loc><lastmod>14/03/2024</lastmod></url>
</urlset>
