/**
 * The package's own bundle, which comes without declarations. Its main entry imports without file endings, which Node
 * cannot follow.
 */
declare module "quickhull3d/dist/quickhull3d.js" {
  export { default } from "quickhull3d";
}
