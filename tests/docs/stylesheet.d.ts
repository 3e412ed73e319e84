// A bundler's own types, such as vite/client, do this for any stylesheet.
declare module 'tierline/react/styles.css';
